# R8 puts several lambdas in one renamed class, and tells them apart by a number.
.class public final synthetic La/b;
.super Ljava/lang/Object;
.implements Landroid/view/View$OnClickListener;
.field public final synthetic a:I
.field public final synthetic b:Ljava/lang/Object;

.method public synthetic constructor <init>(Ljava/lang/Object;I)V
    .locals 0
    iput p2, p0, La/b;->a:I
    iput-object p1, p0, La/b;->b:Ljava/lang/Object;
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public final onClick(Landroid/view/View;)V
    .locals 2
    iget v0, p0, La/b;->a:I
    iget-object v1, p0, La/b;->b:Ljava/lang/Object;
    check-cast v1, Lorg/shop/Cart;
    packed-switch v0, :table
    invoke-virtual {v1}, Landroid/app/Activity;->finish()V
    return-void
    :second
    const-class v0, Lorg/shop/Help;
    invoke-virtual {v1, v0}, Lorg/shop/Cart;->show(Ljava/lang/Class;)V
    return-void
    :table
    .packed-switch 1
        :second
    .end packed-switch
.end method
