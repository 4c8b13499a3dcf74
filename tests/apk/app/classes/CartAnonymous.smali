.class Lorg/shop/Cart$1;
.super Ljava/lang/Object;
.implements Landroid/content/DialogInterface$OnClickListener;
.field final synthetic this$0:Lorg/shop/Cart;

.method constructor <init>(Lorg/shop/Cart;)V
    .locals 0
    iput-object p1, p0, Lorg/shop/Cart$1;->this$0:Lorg/shop/Cart;
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    return-void
.end method

.method public onClick(Landroid/content/DialogInterface;I)V
    .locals 1
    iget-object v0, p0, Lorg/shop/Cart$1;->this$0:Lorg/shop/Cart;
    invoke-static {v0}, Lorg/shop/Cart;->access$000(Lorg/shop/Cart;)V
    return-void
.end method
