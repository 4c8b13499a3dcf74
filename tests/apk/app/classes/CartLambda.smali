.class public final synthetic Lorg/shop/Cart$$ExternalSyntheticLambda0;
.super Ljava/lang/Object;
.implements Landroid/view/View$OnClickListener;
.field public final synthetic f$0:Lorg/shop/Cart;

.method public synthetic constructor <init>(Lorg/shop/Cart;)V
    .locals 0
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput-object p1, p0, Lorg/shop/Cart$$ExternalSyntheticLambda0;->f$0:Lorg/shop/Cart;
    return-void
.end method

.method public final onClick(Landroid/view/View;)V
    .locals 1
    iget-object v0, p0, Lorg/shop/Cart$$ExternalSyntheticLambda0;->f$0:Lorg/shop/Cart;
    invoke-virtual {v0, p1}, Lorg/shop/Cart;->lambda$onCreate$0(Landroid/view/View;)V
    return-void
.end method
