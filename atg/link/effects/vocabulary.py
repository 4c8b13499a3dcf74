"""The names by which Android and its common libraries navigate. Each is matched in full."""

import re

from atg.link.code.patterns import Pattern

# The framework's own, which mean the same where the app overrides them.
STARTS_ACTIVITY = Pattern(
    r"startActivit(y|ies)(ForResult|IfNeeded|FromFragment|FromChild|AndCollapse|AsUser)?"
)
CLOSES = Pattern(
    r"finish(Affinity|AfterTransition|AndRemoveTask)?|supportFinishAfterTransition|onBackPressed"
    r"|popBackStack(Immediate)?|navigateUp(To|FromSameTask)?|supportNavigateUpTo"
    r"|dismiss(AllowingStateLoss|Now|Dialog)?|closeDrawers?"
)
# They end something other than a screen when called on one of these.
NOT_A_SCREEN = Pattern(r"(?i).*(mode|snack|toast|anim|stream|task|span|progress|tooltip).*")

# Library calls that open the intent or class that they are given, if they are given one.
MAY_START = Pattern(
    r"(start|launch|open)\w*|(set|with)Intent|intent|setContent|setOnClickIntent|navigateUpTo"
)
# Of those, the ones that leave it to a later tap on a setting, a menu item or a tab.
ATTACHES = Pattern(r"(set|with)Intent|intent|setOnClickIntent")
STARTS_TYPE = Pattern(r"(?i)(start|launch|open|show|go|navigate)\w*|\w*activity\w*")
MAKES_INTENT = Pattern(r"Intent|\w*[iI]ntent(For|Of)?|make(Main|Restart)Activity\w*")
AIMS_INTENT = Pattern(r"setClass(Name)?|setComponent|component")
SETS_ACTION = Pattern(r"setAction|action")
SETS_DATA = Pattern(r"setData(AndType|AndNormalize)?|data")
# Their result stands for one of their arguments, or for their receiver.
WRAPS = Pattern(r"ComponentName|arrayOf|createChooser|forName|parse|get(Canonical)?Name|name|java")
# They keep an intent or a class for something other than opening it now.
KEEPS = Pattern(
    r"getActivit(y|ies)\w*|getPendingIntent|addNextIntent\w*|addParentStack|put\w*|setResult"
    r"|\w*ComponentEnabled\w*|\w*Shortcut\w*|setOnClick(Pending|FillIn)Intent|setMediaButton\w*"
    r"|(start|bind|stop)\w*Service|send\w*Broadcast|equals|isInstance|isAssignableFrom|contains"
)
# They fire a PendingIntent with no tap on a notification or a home-screen widget.
FIRES = Pattern(
    r"send|set(Exact)?(AndAllowWhileIdle)?|setWindow|setFullScreenIntent|perform\w*Request"
)
SEARCHES = ("onSearchRequested", "startSearch", "setSearchableInfo")
LEAVES = {
    "launchUrl": "android.intent.action.VIEW",
    "openUri": "android.intent.action.VIEW",
    "browse": "android.intent.action.VIEW",
    "startChooser": "android.intent.action.SEND",
}
CONTRACTS = {
    "GetContent": "android.intent.action.GET_CONTENT",
    "GetMultipleContents": "android.intent.action.GET_CONTENT",
    "OpenDocument": "android.intent.action.OPEN_DOCUMENT",
    "OpenMultipleDocuments": "android.intent.action.OPEN_DOCUMENT",
    "OpenDocumentTree": "android.intent.action.OPEN_DOCUMENT_TREE",
    "CreateDocument": "android.intent.action.CREATE_DOCUMENT",
    "PickContact": "android.intent.action.PICK",
    "PickVisualMedia": "android.intent.action.PICK",
    "PickMultipleVisualMedia": "android.intent.action.PICK",
    "TakePicture": "android.media.action.IMAGE_CAPTURE",
    "TakePicturePreview": "android.media.action.IMAGE_CAPTURE",
    "CaptureVideo": "android.media.action.VIDEO_CAPTURE",
}
REGISTERS_LAUNCHER = Pattern(r"registerForActivityResult|rememberLauncherForActivityResult")

NAVIGATES = Pattern(r"(safe)?[nN]avigate(Safe(ly)?|To)?|createNavigateOnClickListener")
BACK_STACK = Pattern(r"\w*[bB]ackStack")  # in Navigation 3, a list of routes
PLACES_FRAGMENT = Pattern(r"replace|add|show|attach|instantiate|addTab|addSlide|addFragment")
TRANSACTION = Pattern(r"(?i)\w*(transaction|commit|fragmentManager)\w*|ft|tx")
TURNS_PAGE = Pattern(r"setCurrentItem|currentItem|setSelectedItemId|selectedItemId")
OPENS_POPUP = {
    "openDrawer": "#drawer",
    "openOptionsMenu": "#options",
    "showOverflowMenu": "#options",
    "openContextMenu": "#context",
    "showContextMenu": "#context",
}
SCREEN_BASE = re.compile(rb"[^{]*(?:Fragment|Dialog|Sheet|Popup|Controller|Page|Screen|Picker)")
PAGER_ADAPTER = Pattern(r"\w*(Page|Tab|Fragment|Section|Slide|Onboarding|Intro)\w*Adapter")
PAGER_BASES = ("FragmentStateAdapter", "FragmentPagerAdapter", "FragmentStatePagerAdapter")
MAKES_PAGE = ("getItem", "createFragment")

SAYS = Pattern(r"makeText|(long|short|show)?([tT]oast|[sS]nack[bB]ar)|setError|error")

# What these are given runs on a later gesture, and is no effect of the code that registers it.
REGISTERS = Pattern(
    r"(set|add|with)(?!On(Success|Complete|Failure))\w*(Listener|Callback|Watcher|Handler)"
    r"|set\w*(Button|Items|Action|Adapter|Content)|on(Positive|Negative|Neutral|Any|Dismiss)"
    r"|(positive|negative|neutral|yes|no|ok|cancel)Button|(items|listItems|callback|input)\w*"
    r"|\w*[cC]lick\w*|do(After|Before|On)TextChanged"
)
# What these are given runs whenever something changes.
OBSERVES = Pattern(r"(observe|collect)\w*|onEach|register\w*|rememberLauncher\w*")
RUNS_AT_ONCE = Pattern(
    r"apply|also|let|run|with|use|launch|async|withContext|runBlocking|commit(Now)?|transaction"
    r"|post(Delayed)?|runOnUiThread|execute|submit|thread|Thread|Runnable|synchronized|edit"
)
STARTS_TASK = Pattern(r"execute(OnExecutor)?|start")
TASK_METHODS = ("run", "onPreExecute", "doInBackground", "onPostExecute")
CALLS_BACK = Pattern(r"run|call|accept|apply|invoke|on[A-Z]\w*")

EMITS = Pattern(r"(set|post|send|emit)(Value|Event)?|value|try(Emit|Send)|offer|onNext|call|update")
AS_STREAM = Pattern(r"(as|receiveAs|consumeAs)\w*(Flow|LiveData)|flowWithLifecycle|hide")

# Methods and registering calls through which a gesture reaches the app.
GESTURE = Pattern(
    r"(?i)(?!load|fetch|observe|submit$|submitlist|.*(sup|com|ex|im)press)"
    r".*(click|selected|touch|onkey|press|swipe|button|items$|submit|editoraction|tap$"
    r"|singletap|positive|negative|neutral|setaction$|preferencechange|checkedchange|navigateup).*"
)
HEARS_CLOSING = Pattern(r"(set|add)On(Dismiss|Cancel)Listener")
# The callbacks of a composable, other than those that report the end of some work.
COMPOSE_ACTION = Pattern(r"(on|navigate)(?!\w*(Success|Complete|Finish|Timeout|Error|ed$))\w+")
GOES_BACK = Pattern(
    r"(handleOn|on)BackPressed|on(Support)?NavigateUp|setNavigationOnClickListener|BackHandler"
)
LIFECYCLE = (
    "onAttach",
    "onCreate",
    "onPostCreate",
    "onCreateView",
    "onCreateDialog",
    "onViewCreated",
    "onActivityCreated",
    "onStart",
    "onResume",
    "onPostResume",
)
# Calls that say nothing about what a handler is for.
INCIDENTAL = Pattern(r"(get|is|has|to|find|require|put)[A-Z]\w*|[a-z]|get|equals|super|this")
READS = Pattern(r"(get|is|has|to|find|require|put)[A-Z]\w*|get|equals|if|for|while|switch|when")
MOVES = Pattern(r"(start|show|open|launch|navigate|finish|dismiss|replace|commit)\w*")
LEADS_ON = Pattern(r"(show|open|start|launch|navigate|go|on|new|create|finish|load)([A-Z]\w*)?")

# What the text of a method holds, somewhere, if it has an effect that the user sees. Each
# alternative starts with a plain letter, which makes a search several times faster.
SIGNS_OF_EFFECT = re.compile(
    rb"Activity\w*[(<]|Intent|Fragment|Dialog|Sheet|Popup|Picker|Toast|toast|Snack[bB]ar|Drawer"
    rb"|snack[bB]ar|navigate|Navigate|finish|dismiss|BackPressed|BackStack|error\b|Error\b"
    rb"|backStack|currentItem|CurrentItem|\.launch\(|\.open\(\)"
    rb"|\.(?:value\s*=|(?:set|post)(?:Value|Event)|emit|tryEmit|send|trySend|invoke|run\(|on[A-Z])"
)
SIGNS_OF_FRAGMENT = re.compile(
    rb"Fragment\w*(?:\.(?:new|create|getInstance|class)\w*|::class|>)|Fragment\((?<=\w{9}\()"
    rb"|transaction|Transaction|Page\w*Adapter|\.newInstance\(|commit\w*\s*\{"
)
