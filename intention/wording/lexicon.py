"""The English that the wording knows: general words of user interfaces and of tests."""

from pathlib import Path


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that several open-source apps show; tools/extract_english.py makes the list.
_MARKED = _words(Path(__file__).with_name("english.txt").read_text("utf-8"))
# Those that it has seen after an article, and some that open-source apps seldom deal in.
NOUNS = frozenset(word[:-1] for word in _MARKED if word[-1] == "*") | _words("""
    amount badge balance banner basket booking cart coupon course episode error flight hotel
    heading invoice logo podcast price quantity rating receipt snackbar subtitle toast total
""")
ENGLISH = NOUNS | {word.rstrip("*") for word in _MARKED}

# Verbs that name what a user came to do.
GOAL_VERBS = _words("""
    activate add answer apply archive assign attach ban block book bookmark browse buy calculate
    call capture change clone comment compare compose configure connect convert copy create crop
    customize deactivate decline decrease decrypt delete deposit deselect disable discard
    disconnect download draw duplicate edit enable encrypt enroll erase exclude export extract
    favorite filter find follow forget forward generate hide import include increase insert
    install invite join like lock log make manage mark merge move mute order paste pause pay pin
    place play post print publish purchase rate read record recover redo refresh register reject
    reload remove rename reorder repeat replace reply report request resend reset restart restore
    resume retry rotate run save scan schedule search send set share shuffle sign snooze sort star
    stop stream submit subscribe sync take transfer translate unarchive unblock undo unfollow
    uninstall unlock unmute unpin unset unshare unsubscribe update upgrade upload vote watch
    withdraw write zoom
""")
# Verbs that only move through the app or name a gesture.
MOVING_VERBS = _words("""
    accept agree allow cancel choose clear close collapse confirm continue deny dismiss display
    enter exit expand explore fill finish get go keep launch learn leave load navigate open pick
    proceed quit return review scroll see select show skip start swipe switch toggle try turn type
    use view visit
""")
VERBS = GOAL_VERBS | MOVING_VERBS
# Verbs that are as often nouns: "Order history", "Download settings".
NOUN_VERBS = _words("""
    answer archive block book bookmark call capture comment display download draw favorite filter
    forward like lock log mark order pin place post purchase rate read record report request
    review run schedule search set sign star stream switch sync transfer type update view vote watch
""")
# Nouns that make a phrase the name of a place, whatever its first word.
PLACE_NOUNS = _words("""
    bar box card details field history info list lists log manager menu mode options page
    preferences result results screen settings tab
""")
CREATING_VERBS = _words("add attach choose compose create generate insert make pick take write")
REMOVING_VERBS = _words("clear delete discard erase forget remove uninstall")
EDITING_VERBS = _words("change configure customize edit rename replace set update")
# Verbs that are whole without an object.
LONE_VERBS = _words(
    "subscribe unsubscribe continue exit log pay proceed quit redo register retry sign undo zoom"
)
GESTURE_VERBS = _words("click do double handle hit long on perform press tap touch")
CHECKING_VERBS = _words("assert check ensure expect has is should validate verify wait")

# What a handler's call must do to count as the user's purpose and not as housekeeping.
CHANGING_VERBS = _words("""
    add archive create delete download export import log order pay register remove rename save
    send share sign submit subscribe upload
""")
CODE_NOUNS = _words("""
    adapter all async cache callback callbacks event extra flags instance intent keyboard leak
    observer path stack state string task update value views visibility
""")

# Nouns for what a widget may hold, by which a check on its text can name it.
VALUE_NOUNS = _words("""
    address amount balance count date description error header location message name number path
    price quality quantity result score size status subtitle summary time title total unit
    username version
""")
# Nouns for a whole list, which never name one of its rows.
COLLECTIONS = _words("basket cart feed gallery history inbox library queue timeline")
# Nouns for the parts of a screen, which are never what a verb acts on.
SCREEN_PARTS = _words("content dialog picker player screen text title view viewer")
# Verbs that follow a subject in the name of a test: "login fails when ...".
STATING_VERBS = _words("""
    appears are can cannot contains disappears displays does exists fails has is matches opens
    redirects remains returns should shows succeeds will work works
""")

PARTICLES = _words("back down in off out up")
PREPOSITIONS = _words("""
    about after as at before by for from in into of on over through to via with without
""")
DETERMINERS = _words("""
    a again all an another any both each every here it later me more multiple my no now one our
    several some that the them these this three two us your
""")
SMALL_WORDS = PARTICLES | PREPOSITIONS | DETERMINERS | _words("and are be if is not or then when")
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905

# Parts of identifiers that name a kind of widget or of code, and say nothing to a user.
WIDGET_NOISE = _words("""
    action activity android app appwidget box bt btn button by cb cd chk cl click clicked container
    css ctrl edittext edt el elem element et fab fl frag fragment frame ib ic icon id img ibtn md
    imagebutton imageview impl iv label layout lbl link listener ll loc locator lv m pref recycler
    recyclerview rl rv selector textview textviews tf tpl tv txt txtv imgv widget xpath
""")
# The same, but only where another word is left: "menu_save" against "menuIV".
WEAK_NOISE = _words("bar edit field image input item menu nav option text toolbar view")
LAYOUT_NOISE = _words("constraint holder linear panel parent relative root wrapper")
TOGGLE_NOISE = _words("checkbox switch toggle")
HEAD_NOUNS = _words("image menu")
ICON_NOISE = _words("""
    baseline black dark dp filled gray grey holo light material normal outline outlined px round
    rounded sharp small svg themed twotone vector white
""")
SCREEN_NOISE = _words("""
    abstract activity alert base bottom dialog fragment impl kt page route screen sheet view
""")
# What is left of a screen's name once these go is the thing that it is about.
SCREEN_PURPOSES = _words("""
    alert catalog confirm confirmation content detail details editor form home info initial list
    main manager new overview picker preview root web
""")
TEST_NOISE = _words("""
    android appium case element elements flow functionality module nd rd sample scenario smoke st
    test th ui xy
""")

ABBREVIATIONS = {
    "addr": "address",
    "asc": "ascending",
    "cfg": "configuration",
    "del": "delete",
    "desc": "description",
    "dlg": "dialog",
    "fav": "favorite",
    "logoff": "log out",
    "logout": "log out",
    "mkdir": "create folder",
    "lang": "language",
    "msg": "message",
    "num": "number",
    "passwd": "password",
    "prefs": "preferences",
    "prev": "previous",
    "pwd": "password",
    "qty": "quantity",
    "signin": "sign in",
    "signout": "sign out",
    "signup": "sign up",
}
# Words that stand for a verb when they lead a label or name a button or an icon.
VERB_FOR = {
    "login": "log in",
    "minus": "decrease",
    "pencil": "edit",
    "plus": "increase",
    "trash": "delete",
}

CONFIRMING = frozenset(
    {"ok", "okay", "yes", "confirm", "done", "accept", "agree", "apply", "set", "submit"}
)
CANCELLING = frozenset({"cancel", "no", "close", "dismiss", "no thanks", "not now", "later"})
ACKNOWLEDGING = frozenset({"got it", "understood", "i understand", "ok got it"})
ADVANCING = frozenset({"next", "continue", "forward", "proceed"})
FINISHING = frozenset({"done", "finish", "get started"})
RETURNING = frozenset({"back", "go back", "navigate up", "up", "arrow back", "back arrow"})
OVERFLOWING = frozenset({"more options", "overflow", "more vert", "options"})
