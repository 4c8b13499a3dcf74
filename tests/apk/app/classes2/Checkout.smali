.class public Lorg/shop/Checkout;
.super Landroid/app/Activity;
.implements Landroid/view/View$OnClickListener;

.method protected onCreate(Landroid/os/Bundle;)V
    .locals 2
    invoke-virtual {p0}, Lorg/shop/Checkout;->getLayoutInflater()Landroid/view/LayoutInflater;
    move-result-object v0
    invoke-static {v0}, Lorg/shop/databinding/CheckoutBinding;->inflate(Landroid/view/LayoutInflater;)Lorg/shop/databinding/CheckoutBinding;
    move-result-object v0
    invoke-virtual {v0}, Lorg/shop/databinding/CheckoutBinding;->getRoot()Landroid/widget/FrameLayout;
    move-result-object v1
    invoke-virtual {p0, v1}, Lorg/shop/Checkout;->setContentView(Landroid/view/View;)V
    iget-object v0, v0, Lorg/shop/databinding/CheckoutBinding;->placeOrder:Landroid/widget/Button;
    invoke-virtual {v0, p0}, Landroid/widget/Button;->setOnClickListener(Landroid/view/View$OnClickListener;)V
    return-void
.end method

.method public onClick(Landroid/view/View;)V
    .locals 2
    :start
    new-instance v0, Landroid/content/Intent;
    const-class v1, Lorg/shop/Orders;
    invoke-direct {v0, p0, v1}, Landroid/content/Intent;-><init>(Landroid/content/Context;Ljava/lang/Class;)V
    invoke-virtual {p0, v0}, Lorg/shop/Checkout;->startActivity(Landroid/content/Intent;)V
    :end
    .catch Ljava/lang/Exception; {:start .. :end} :failed
    return-void
    :failed
    move-exception v1
    new-instance v0, Ljava/lang/StringBuilder;
    const-string p1, "No order: "
    invoke-direct {v0, p1}, Ljava/lang/StringBuilder;-><init>(Ljava/lang/String;)V
    invoke-virtual {v0, v1}, Ljava/lang/StringBuilder;->append(Ljava/lang/Object;)Ljava/lang/StringBuilder;
    invoke-virtual {v0}, Ljava/lang/StringBuilder;->toString()Ljava/lang/String;
    move-result-object v0
    const/4 v1, 0
    invoke-static {p0, v0, v1}, Landroid/widget/Toast;->makeText(Landroid/content/Context;Ljava/lang/CharSequence;I)Landroid/widget/Toast;
    move-result-object v0
    invoke-virtual {v0}, Landroid/widget/Toast;->show()V
    return-void
.end method
