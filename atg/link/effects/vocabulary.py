"""The names by which Android and its common libraries navigate. Each is matched in full."""

import re

# The framework's own, which mean the same where the app overrides them.
STARTS_ACTIVITY = re.compile(
    r"startActivit(y|ies)(ForResult|IfNeeded|FromFragment|FromChild|AndCollapse|AsUser)?"
)
CLOSES = re.compile(
    r"finish(Affinity|AfterTransition|AndRemoveTask)?|supportFinishAfterTransition|onBackPressed"
    r"|popBackStack(Immediate)?|navigateUp(To|FromSameTask)?|supportNavigateUpTo"
    r"|dismiss(AllowingStateLoss|Now|Dialog)?|closeDrawers?"
)
# They end something other than a screen when called on one of these.
NOT_A_SCREEN = re.compile(r"(?i).*(mode|snack|toast|anim|stream|task|span|progress|tooltip).*")

# Library calls that open the intent or class that they are given, if they are given one.
MAY_START = re.compile(
    r"(start|launch|open)\w*|(set|with)Intent|intent|setContent|setOnClickIntent|navigateUpTo"
)
# Of those, the ones that leave it to a later tap on a setting, a menu item or a tab.
ATTACHES = re.compile(r"(set|with)Intent|intent|setOnClickIntent")
STARTS_TYPE = re.compile(r"(?i)(start|launch|open|show|go|navigate)\w*|\w*activity\w*")
MAKES_INTENT = re.compile(r"Intent|\w*[iI]ntent(For|Of)?|make(Main|Restart)Activity\w*")
AIMS_INTENT = re.compile(r"setClass(Name)?|setComponent|component")
SETS_ACTION = re.compile(r"setAction|action")
SETS_DATA = re.compile(r"setData(AndType|AndNormalize)?|data")
# Their result stands for one of their arguments, or for their receiver.
WRAPS = re.compile(
    r"ComponentName|arrayOf|createChooser|forName|parse|get(Canonical)?Name|name|java"
)
# They keep an intent or a class for something other than opening it now.
KEEPS = re.compile(
    r"getActivit(y|ies)\w*|getPendingIntent|addNextIntent\w*|addParentStack|put\w*|setResult"
    r"|\w*ComponentEnabled\w*|\w*Shortcut\w*|setOnClick(Pending|FillIn)Intent|setMediaButton\w*"
    r"|(start|bind|stop)\w*Service|send\w*Broadcast|equals|isInstance|isAssignableFrom|contains"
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
REGISTERS_LAUNCHER = re.compile(r"registerForActivityResult|rememberLauncherForActivityResult")

NAVIGATES = re.compile(r"(safe)?[nN]avigate(Safe(ly)?|To)?|createNavigateOnClickListener")
BACK_STACK = re.compile(r"\w*[bB]ackStack")  # in Navigation 3, a list of routes
PLACES_FRAGMENT = re.compile(r"replace|add|show|attach|instantiate|addTab|addSlide|addFragment")
TRANSACTION = re.compile(r"(?i)\w*(transaction|commit|fragmentManager)\w*|ft|tx")
TURNS_PAGE = re.compile(r"setCurrentItem|currentItem|setSelectedItemId|selectedItemId")
OPENS_POPUP = {
    "openDrawer": "#drawer",
    "openOptionsMenu": "#options",
    "showOverflowMenu": "#options",
    "openContextMenu": "#context",
    "showContextMenu": "#context",
}
SCREEN_BASE = re.compile(rb"[^{]*(?:Fragment|Dialog|Sheet|Popup|Controller|Page|Screen|Picker)")
PAGER_ADAPTER = re.compile(r"\w*(Page|Tab|Fragment|Section|Slide|Onboarding|Intro)\w*Adapter")
PAGER_BASES = ("FragmentStateAdapter", "FragmentPagerAdapter", "FragmentStatePagerAdapter")
MAKES_PAGE = ("getItem", "createFragment")

SAYS = re.compile(r"makeText|(long|short|show)?([tT]oast|[sS]nack[bB]ar)|setError|error")

# What these are given runs on a later gesture, and is no effect of the code that registers it.
REGISTERS = re.compile(
    r"(set|add|with)(?!On(Success|Complete|Failure))\w*(Listener|Callback|Watcher|Handler)"
    r"|set\w*(Button|Items|Action|Adapter|Content)|on(Positive|Negative|Neutral|Any|Dismiss)"
    r"|(positive|negative|neutral|yes|no|ok|cancel)Button|(items|listItems|callback|input)\w*"
    r"|\w*[cC]lick\w*|do(After|Before|On)TextChanged"
)
# What these are given runs whenever something changes.
OBSERVES = re.compile(r"(observe|collect)\w*|onEach|register\w*|rememberLauncher\w*")
RUNS_AT_ONCE = re.compile(
    r"apply|also|let|run|with|use|launch|async|withContext|runBlocking|commit(Now)?|transaction"
    r"|post(Delayed)?|runOnUiThread|execute|submit|thread|Thread|Runnable|synchronized|edit"
)
STARTS_TASK = re.compile(r"execute(OnExecutor)?|start")
TASK_METHODS = ("run", "onPreExecute", "doInBackground", "onPostExecute")
CALLS_BACK = re.compile(r"run|call|accept|apply|invoke|on[A-Z]\w*")

EMITS = re.compile(
    r"(set|post|send|emit)(Value|Event)?|value|try(Emit|Send)|offer|onNext|call|update"
)
AS_STREAM = re.compile(r"(as|receiveAs|consumeAs)\w*(Flow|LiveData)|flowWithLifecycle|hide")

# Methods and registering calls through which a gesture reaches the app.
GESTURE = re.compile(
    r"(?i)(?!load|fetch|observe|submit$|submitlist|.*(sup|com|ex|im)press)"
    r".*(click|selected|touch|onkey|press|swipe|button|items$|submit|editoraction|tap$"
    r"|singletap|positive|negative|neutral|setaction$|preferencechange|checkedchange|navigateup).*"
)
# The callbacks of a composable, other than those that report the end of some work.
COMPOSE_ACTION = re.compile(r"(on|navigate)(?!\w*(Success|Complete|Finish|Timeout|Error|ed$))\w+")
GOES_BACK = re.compile(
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
INCIDENTAL = re.compile(r"(get|is|has|to|find|require|put)[A-Z]\w*|[a-z]|get|equals|super|this")
READS = re.compile(r"(get|is|has|to|find|require|put)[A-Z]\w*|get|equals|if|for|while|switch|when")
MOVES = re.compile(r"(start|show|open|launch|navigate|finish|dismiss|replace|commit)\w*")
LEADS_ON = re.compile(r"(show|open|start|launch|navigate|go|on|new|create|finish|load)([A-Z]\w*)?")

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
