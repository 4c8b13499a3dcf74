.class public final Lorg/shop/databinding/CheckoutBinding;
.super Ljava/lang/Object;
.field public final placeOrder:Landroid/widget/Button;
