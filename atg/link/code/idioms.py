"""What library functions do with the values that they are given."""

from atg.link.code.patterns import Pattern


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Kotlin's scope functions, by how their lambda sees the subject.
SUBJECT_IS_THIS = _names("apply run with")
SUBJECT_IS_IT = _names("let also takeIf takeUnless use")
GIVES_LAMBDA_RESULT = _names(
    "let run with use lazy unsafeLazy remember rememberSaveable derivedStateOf withContext"
)
# Their lambda has no `it`, so that name belongs to an outer one.
NO_IT = SUBJECT_IS_THIS | _names("lazy launch async post postDelayed runOnUiThread withContext")

GIVES_RECEIVER = _names(
    "apply also takeIf takeUnless toString trim orEmpty intern toInt intValue toUri uppercase "
    "lowercase toUpperCase toLowerCase toList toMutableList toTypedArray toIntArray toArray asList "
    "toSet stream asSequence filter filterNot filterNotNull sorted sortedBy reversed distinct"
)
GIVES_FIRST_ARGUMENT = _names(
    "requireNonNull requireNotNull checkNotNull valueOf getString getText stringResource "
    "getQuantityString pluralStringResource getStringArray getTextArray stringArrayResource "
    "mutableStateOf rememberUpdatedState unmodifiableList fromHtml"
)
MAKES_LIST = _names(
    "listOf listOfNotNull mutableListOf arrayListOf arrayOf intArrayOf setOf mutableSetOf "
    "hashSetOf sequenceOf persistentListOf asList of newArrayList singletonList"
)
ALL_CONSTANTS = _names("values entries")
ADDS_ELEMENT = _names("add addFirst addLast put append push")
GIVES_ELEMENT = _names(
    "get getOrNull getValue elementAt first firstOrNull last lastOrNull find single random"
)
# The last parameter of their lambda is an element of the receiver, or of the first argument.
VISITS_ELEMENTS = _names(
    "forEach forEachIndexed onEach map mapIndexed mapNotNull flatMap filter any all first "
    "firstOrNull find items itemsIndexed fastForEach"
)

FLUENT = Pattern(r"(set|put|add|with|replace)[A-Z]\w*|create|build")
BUILDER = Pattern(r"\w*(Builder|Dialog)")
QUERY = Pattern(r"(get|find|is|has)[A-Z]\w*")
# They give an instance of their type argument, or of the class that they are passed.
GIVES_INSTANCE = _names(
    "viewModels viewModel activityViewModels sharedViewModel activityViewModel hiltViewModel "
    "koinViewModel getViewModel navGraphViewModels inject get findViewById requireViewById find "
    "findPreference create"
)
ACCESSOR = Pattern(r"(get|set|is|add|put|find|on|remove|notify|start)[A-Z].*")
