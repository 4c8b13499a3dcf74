import re

import pytest

CLASSES = """
.class public Lorg/x/Idioms;
.super Ljava/lang/Object;
.field private final names:[Ljava/lang/String;

.method public constructor <init>()V
    .locals 1
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    const-string v0, "One"
    filled-new-array {v0}, [Ljava/lang/String;
    move-result-object v0
    iput-object v0, p0, Lorg/x/Idioms;->names:[Ljava/lang/String;
    return-void
.end method

.method either(II)V
    .locals 1
    const/4 v0, 3
    if-eq p1, v0, :body
    if-ne p2, v0, :after
    :body
    invoke-virtual {p0}, Lorg/x/Idioms;->first()V
    :after
    invoke-virtual {p0}, Lorg/x/Idioms;->last()V
    return-void
.end method

.method loop([I)V
    .locals 2
    const/4 v0, 0
    :head
    array-length v1, p1
    if-ge v0, v1, :after
    aget v1, p1, v0
    invoke-virtual {p0, v1}, Lorg/x/Idioms;->visit(I)V
    add-int/lit8 v0, v0, 1
    goto :head
    :after
    invoke-virtual {p0}, Lorg/x/Idioms;->last()V
    return-void
.end method

.method byEnum(Lorg/x/Size;)V
    .locals 2
    sget-object v0, Lorg/x/Idioms$WhenMappings;->$EnumSwitchMapping$0:[I
    invoke-virtual {p1}, Lorg/x/Size;->ordinal()I
    move-result v1
    aget v0, v0, v1
    packed-switch v0, :table
    return-void
    :big
    invoke-virtual {p0}, Lorg/x/Idioms;->first()V
    return-void
    :table
    .packed-switch 1
        :big
    .end packed-switch
.end method

.method byText(Ljava/lang/String;)V
    .locals 2
    const/4 v1, -1
    const-string v0, "tea"
    invoke-virtual {p1, v0}, Ljava/lang/String;->equals(Ljava/lang/Object;)Z
    move-result v0
    if-eqz v0, :choose
    const/4 v1, 0
    :choose
    packed-switch v1, :table
    return-void
    :tea
    invoke-virtual {p0}, Lorg/x/Idioms;->first()V
    return-void
    :table
    .packed-switch 0
        :tea
    .end packed-switch
.end method

.method kotlin(Ljava/lang/String;Landroid/app/AlertDialog;)V
    .locals 3
    invoke-static {p1, p1}, Lkotlin/jvm/internal/Intrinsics;->checkNotNull(LA;LB;)V
    sget-object v0, Lorg/x/Idioms$kotlin$1;->INSTANCE:Lorg/x/Idioms$kotlin$1;
    const/4 v1, 2
    const/4 v2, 0
    invoke-static {p0, v0, v1, v2}, Lorg/x/Idioms;->later$default(Lorg/x/Idioms;LF;ILA;)V
    const/4 v0, -1
    invoke-virtual {p2, v0}, Landroid/app/AlertDialog;->getButton(I)Landroid/widget/Button;
    return-void
.end method
---
.class final Lorg/x/Idioms$kotlin$1;
.super Lkotlin/jvm/internal/Lambda;
.implements Lkotlin/jvm/functions/Function0;
.method public final invoke()V
    .locals 0
    invoke-static {}, Lorg/x/Log;->done()V
    return-void
.end method
---
.class public final synthetic Lorg/x/Idioms$WhenMappings;
.super Ljava/lang/Object;
.method static constructor <clinit>()V
    .locals 3
    const/4 v2, 1
    new-array v0, v2, [I
    sget-object v1, Lorg/x/Size;->BIG:Lorg/x/Size;
    invoke-virtual {v1}, Lorg/x/Size;->ordinal()I
    move-result v1
    aput v2, v0, v1
    sput-object v0, Lorg/x/Idioms$WhenMappings;->$EnumSwitchMapping$0:[I
    return-void
.end method
---
.class public final enum Lorg/x/Size;
.super Ljava/lang/Enum;
.field public static final enum BIG:Lorg/x/Size;
.method static constructor <clinit>()V
    .locals 4
    new-instance v0, Lorg/x/Size;
    const-string v1, "BIG"
    const/4 v2, 0
    const-string v3, "Large"
    invoke-direct {v0, v1, v2, v3}, Lorg/x/Size;-><init>(Ljava/lang/String;ILjava/lang/String;)V
    sput-object v0, Lorg/x/Size;->BIG:Lorg/x/Size;
    return-void
.end method
"""


@pytest.fixture(scope="module")
def text(assemble):
    from atg.apk.code.dex import Dex
    from atg.apk.code.listing import Listing
    from atg.apk.code.program import Program

    program = Program([Dex(assemble(*CLASSES.split("---")))])
    files = Listing(program, program.own("org.x", []), lambda id: None).files()
    return " ".join(b"".join(files.values()).decode().split())


@pytest.mark.parametrize(
    "pattern",
    [
        'String[] names = new String[] {"One"};',
        "if ((* == 3 || * == 3)) { first(); } last();",
        "while (* < *.length) { visit(*); * } last();",
        "{ case Size.BIG: first(); break;",
        '.equals("tea")) { first(); }',
        "{ later(() -> { Log.done(); });",
        ".getButton(DialogInterface.BUTTON_POSITIVE);",
        'enum Size { BIG("Large"), ;',
    ],
)
def test_what_the_compiler_did_is_undone(text, pattern):
    assert re.search(re.escape(pattern).replace(r"\*", "[^{}]+"), text)
