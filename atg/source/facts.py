"""What one code file states, in terms that do not depend on its language.

Nodes compare by identity. Types are kept as written, such as "AlertDialog.Builder" or
"List<Note>"; only linking knows what they refer to. Parentheses and `!!` leave no trace.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

from msgspec import Struct


class Node(Struct, eq=False, array_like=True, tag_field="node"):
    line: int

    def parts(self) -> Sequence[Node | None]:
        """The nodes directly below, in source order, with None for an absent one."""
        return ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, lambdas and anonymous classes included."""
        pending: list[Node | None] = [self]
        while pending:
            if (node := pending.pop()) is not None:
                yield node
                pending.extend(reversed(node.parts()))


class Literal(Node):
    value: str | int | float | bool | None


class Name(Node):
    name: str


class This(Node):
    """`this` or `super`. The label is Outer in `Outer.this` and `this@Outer`."""

    label: str | None = None
    is_super: bool = False


class Res(Node):
    """`R.id.save` or `R2.id.save`. The package is what precedes R, such as "android"."""

    type: str
    name: str
    package: str | None = None


class ClassLiteral(Node):
    """`Note.class`, `Note::class` or `Note::class.java`."""

    type: str


class Member(Node):
    receiver: Expr
    name: str

    def parts(self) -> Sequence[Node | None]:
        return (self.receiver,)


class Call(Node):
    """A call or a construction, on the line of its name. A trailing lambda is the last argument.

    `constructs` is the type in `new a.B()`, and `name` is then "B". Kotlin has no `new`, so there
    it is set for every capitalised callee, composables included. A constructor's call of another
    is named "this" or "super".
    """

    name: str
    receiver: Expr | None = None
    args: tuple[Expr, ...] = ()
    arg_names: tuple[str | None, ...] = ()  # empty where no argument is named
    type_args: tuple[str, ...] = ()
    constructs: str | None = None
    body: Class | None = None  # an anonymous class

    def parts(self) -> Sequence[Node | None]:
        return (self.receiver, *self.args, self.body)

    def arg(self, position: int | None, name: str | None = None) -> Expr | None:
        """The argument with this name, or else the unnamed one at this position (-1: the last)."""
        if name is not None and name in self.arg_names:
            return self.args[self.arg_names.index(name)]
        if position is None or not -len(self.args) <= position < len(self.args):
            return None
        return None if self.arg_names and self.arg_names[position] else self.args[position]


class MethodRef(Node):
    name: str
    receiver: Expr | None = None

    def parts(self) -> Sequence[Node | None]:
        return (self.receiver,)


class Cast(Node):
    value: Expr
    type: str

    def parts(self) -> Sequence[Node | None]:
        return (self.value,)


class Op(Node):
    """Any other construct, by its operator.

    Besides "==", "+", "&&", "!", "?:" and their kin: "template" (the parts of a Kotlin string),
    "array" (an initialiser's elements), "index" (`a[i]`), "is" (a value, which a `when` label
    lacks, then a ClassLiteral), "try" (the body, then each other block), "throw", "break".
    """

    op: str
    operands: tuple[Expr, ...] = ()

    def parts(self) -> Sequence[Node | None]:
        return self.operands


class Assign(Node):
    target: Expr
    value: Expr

    def parts(self) -> Sequence[Node | None]:
        return (self.target, self.value)


class Return(Node):
    value: Expr | None = None

    def parts(self) -> Sequence[Node | None]:
        return (self.value,)


class Block(Node):
    end: int
    statements: tuple[Expr, ...] = ()

    def parts(self) -> Sequence[Node | None]:
        return self.statements


class If(Node):
    """A statement or a conditional expression."""

    condition: Expr
    then: Expr
    otherwise: Expr | None = None

    def parts(self) -> Sequence[Node | None]:
        return (self.condition, self.then, self.otherwise)


class Case(Node):
    """A branch. The default has no labels, and labels that share a body share a Case."""

    labels: tuple[Expr, ...]
    body: Block

    def parts(self) -> Sequence[Node | None]:
        return (*self.labels, self.body)


class Switch(Node):
    """`switch` or `when`. With no subject, the labels are conditions."""

    subject: Expr | None
    cases: tuple[Case, ...]

    def parts(self) -> Sequence[Node | None]:
        return (self.subject, *self.cases)


class Variable(Node):
    """A field, property, parameter, local or enum constant. `value` is its initialiser or default.

    Modifiers are the language's own words, and "by" where `value` is a delegate, "vararg", and
    "enum" for a constant, whose value constructs it. A getter is a Method of the property's name.
    """

    name: str
    type: str | None = None
    value: Expr | None = None
    annotations: tuple[Call, ...] = ()
    modifiers: tuple[str, ...] = ()

    def parts(self) -> Sequence[Node | None]:
        return (*self.annotations, self.value)


class Loop(Node):
    """With a variable, a loop over the elements of `over`, which is otherwise the condition."""

    variable: Variable | None
    over: Expr | None
    body: Expr

    def parts(self) -> Sequence[Node | None]:
        return (self.variable, self.over, self.body)


class Lambda(Node):
    params: tuple[Variable, ...]  # empty for an implicit `it`
    body: Block

    def parts(self) -> Sequence[Node | None]:
        return (*self.params, self.body)


CONSTRUCTOR = "<init>"  # also the name of an initialiser block


class Method(Node, dict=True):
    """A method, constructor or function, from the line of its name. `= x` is a body that returns.

    Most bodies are never asked about, so a reader may give only their `span`.
    """

    end: int
    name: str
    params: tuple[Variable, ...] = ()
    returns: str | None = None
    extends: str | None = None  # the receiver type of an extension function
    annotations: tuple[Call, ...] = ()
    modifiers: tuple[str, ...] = ()  # with "get" for a property's getter
    type_params: tuple[str, ...] = ()
    span: tuple[int, int] | None = None
    lowered: Block | None = None

    @property
    def body(self) -> Block | None:
        if self.lowered is None and self.span is not None:
            self.lowered = vars(self)["lower"](self.span)
        return self.lowered

    def defer(self, lower: Callable[[tuple[int, int]], Block]) -> None:
        """Say how to get the body from its span."""
        vars(self)["lower"] = lower

    def parts(self) -> Sequence[Node | None]:
        return (*self.annotations, *self.params, self.body)


class Class(Node):
    """A class, interface, enum or object. An anonymous one has the name ""."""

    end: int
    name: str
    kind: str = "class"  # or "interface", "enum", "object", "companion", "annotation", "file"
    supertypes: tuple[str, ...] = ()
    annotations: tuple[Call, ...] = ()
    modifiers: tuple[str, ...] = ()
    fields: tuple[Variable, ...] = ()  # with a primary constructor's `val` parameters
    methods: tuple[Method, ...] = ()  # a primary constructor's body calls "super"
    classes: tuple[Class, ...] = ()
    type_params: tuple[str, ...] = ()

    def parts(self) -> Sequence[Node | None]:
        return (*self.annotations, *self.fields, *self.methods, *self.classes)


class File(Struct, eq=False, array_like=True):
    """`top` is a class of kind "file" that holds whatever is declared at the top level."""

    package: str
    imports: dict[str, str]  # the name that is used -> the qualified name
    wildcards: tuple[str, ...]  # what `import x.*` opens
    top: Class
    has_errors: bool = False  # some of its syntax could not be read


Expr: TypeAlias = (
    Literal
    | Name
    | This
    | Res
    | ClassLiteral
    | Member
    | Call
    | MethodRef
    | Cast
    | Op
    | Assign
    | Return
    | Block
    | If
    | Switch
    | Variable
    | Loop
    | Lambda
    | Method
    | Class
)


def dotted(node: Node | None) -> str | None:
    """The text of a plain name such as `a.b.C`, or None for anything else."""
    names = []
    while isinstance(node, Member):
        names.append(node.name)
        node = node.receiver
    return ".".join([node.name, *reversed(names)]) if isinstance(node, Name) else None


def raw_type(written: str) -> str:
    """A type without its arguments: "a.List" for "a.List<Note>?"."""
    return written.partition("<")[0].rstrip("?")


def simple_name(written: str) -> str:
    """The last name of a type: "List" for "a.List<Note>?"."""
    return raw_type(written).rpartition(".")[2]


def type_arguments(written: str) -> tuple[str, ...]:
    """The outermost arguments of a type: "K" and "List<V>" for "Map<K,List<V>>"."""
    arguments, depth = [""], 0
    for character in written.partition("<")[2].rpartition(">")[0]:
        depth += (character == "<") - (character == ">")
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    return tuple(filter(None, arguments))
