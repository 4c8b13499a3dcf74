# A resource such as {id/b1} is replaced by the number that aapt gives it.
.class public Lorg/shop/Cart;
.super Landroid/app/Activity;
.implements Landroid/view/View$OnClickListener;

.method protected onCreate(Landroid/os/Bundle;)V
    .locals 2
    const v0, {layout/cart}
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->setContentView(I)V

    const v0, {id/b1}
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->findViewById(I)Landroid/view/View;
    move-result-object v0
    new-instance v1, Lorg/shop/Cart$$ExternalSyntheticLambda0;
    invoke-direct {v1, p0}, Lorg/shop/Cart$$ExternalSyntheticLambda0;-><init>(Lorg/shop/Cart;)V
    invoke-virtual {v0, v1}, Landroid/view/View;->setOnClickListener(Landroid/view/View$OnClickListener;)V

    const v0, {id/b2}
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->findViewById(I)Landroid/view/View;
    move-result-object v0
    invoke-virtual {v0, p0}, Landroid/view/View;->setOnClickListener(Landroid/view/View$OnClickListener;)V

    const v0, {id/b3}
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->findViewById(I)Landroid/view/View;
    move-result-object v0
    invoke-virtual {v0, p0}, Landroid/view/View;->setOnClickListener(Landroid/view/View$OnClickListener;)V

    const v0, {id/b4}
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->findViewById(I)Landroid/view/View;
    move-result-object v0
    new-instance v1, La/b;
    const/4 p1, 1
    invoke-direct {v1, p0, p1}, La/b;-><init>(Ljava/lang/Object;I)V
    invoke-virtual {v0, v1}, Landroid/view/View;->setOnClickListener(Landroid/view/View$OnClickListener;)V
    return-void
.end method

.method synthetic lambda$onCreate$0(Landroid/view/View;)V
    .locals 1
    if-eqz p1, :done
    const-class v0, Lorg/shop/Checkout;
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->show(Ljava/lang/Class;)V
    :done
    return-void
.end method

.method show(Ljava/lang/Class;)V
    .locals 1
    new-instance v0, Landroid/content/Intent;
    invoke-direct {v0, p0, p1}, Landroid/content/Intent;-><init>(Landroid/content/Context;Ljava/lang/Class;)V
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->startActivity(Landroid/content/Intent;)V
    return-void
.end method

.method public onClick(Landroid/view/View;)V
    .locals 3
    invoke-virtual {p1}, Landroid/view/View;->getId()I
    move-result v0
    const v1, {id/b2}
    if-ne v0, v1, :other
    const-class v0, Lorg/shop/Orders;
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->show(Ljava/lang/Class;)V
    goto :done
    :other
    const v1, {id/b3}
    if-ne v0, v1, :done
    new-instance v0, Landroid/app/AlertDialog$Builder;
    invoke-direct {v0, p0}, Landroid/app/AlertDialog$Builder;-><init>(Landroid/content/Context;)V
    const v1, {string/sure}
    invoke-virtual {v0, v1}, Landroid/app/AlertDialog$Builder;->setMessage(I)Landroid/app/AlertDialog$Builder;
    move-result-object v0
    const v1, 0x104000a # android.R.string.ok
    new-instance v2, Lorg/shop/Cart$1;
    invoke-direct {v2, p0}, Lorg/shop/Cart$1;-><init>(Lorg/shop/Cart;)V
    invoke-virtual {v0, v1, v2}, Landroid/app/AlertDialog$Builder;->setPositiveButton(ILandroid/content/DialogInterface$OnClickListener;)Landroid/app/AlertDialog$Builder;
    move-result-object v0
    invoke-virtual {v0}, Landroid/app/AlertDialog$Builder;->show()Landroid/app/AlertDialog;
    :done
    return-void
.end method

.method static synthetic access$000(Lorg/shop/Cart;)V
    .locals 0
    invoke-virtual {p0}, Lorg/shop/Cart;->finish()V
    return-void
.end method

.method public onCreateOptionsMenu(Landroid/view/Menu;)Z
    .locals 2
    invoke-virtual {p0}, Lorg/shop/Cart;->getMenuInflater()Landroid/view/MenuInflater;
    move-result-object v0
    const v1, {menu/cart}
    invoke-virtual {v0, v1, p1}, Landroid/view/MenuInflater;->inflate(ILandroid/view/Menu;)V
    const/4 v0, 1
    return v0
.end method

.method public onOptionsItemSelected(Landroid/view/MenuItem;)Z
    .locals 1
    invoke-interface {p1}, Landroid/view/MenuItem;->getItemId()I
    move-result v0
    sparse-switch v0, :table
    const/4 v0, 0
    :done
    return v0
    :help
    const-class v0, Lorg/shop/Help;
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->show(Ljava/lang/Class;)V
    const/4 v0, 1
    goto :done
    :history
    const-class v0, Lorg/shop/Orders;
    invoke-virtual {p0, v0}, Lorg/shop/Cart;->show(Ljava/lang/Class;)V
    const/4 v0, 1
    goto :done
    :table
    .sparse-switch
        {id/m1} -> :help
        {id/m2} -> :history
    .end sparse-switch
.end method
