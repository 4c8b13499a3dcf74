.class public Lcom/elsewhere/Library;
.super Ljava/lang/Object;
