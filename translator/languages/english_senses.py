"""English homographs and fixed expressions, in the notation of `senses`."""

from functools import lru_cache

from translator.languages import english_words as words
from translator.languages.senses import Senses
from translator.tokens import Role, Token

_OWNER = "a an the my your his her its our their"
_CLASSES = {
    "OWNER": _OWNER,
    "PRONOUN": "me you him her it us them this that these those",
    "OBJECT": f"{_OWNER} me him it us them this these those some",
    "DOER": "STOP MODAL not never to please i we they",
    "END": "STOP CONJUNCTION PREPOSITION TIME please again",
    "SEASONAL": "last next every in until since early late",
    "DAYTIME": "morning afternoon evening night",
    "BODY": "side hand arm leg foot eye ear knee shoulder lane turn corner",
    "COLOUR": "red blue green yellow pink purple white black brown orange gray grey",
}

# A particle that may follow the object, and the verbs to which it gives a meaning of their own.
_SEPARABLE = {
    "up": "give make pick look bring break blow call cheer cut dress hang hold mess mix put set "
    "sign take throw turn beat tear use",
    "down": "break calm let turn shut cut",
    "out": "find figure work check fill hand make point sort throw try turn cut blow put leave",
    "off": "call put take turn switch drop cut pay show lay see tell",
    "on": "turn switch put try",
    "away": "give put throw",
    "back": "call pay",
    "over": "think talk take pull",
    "in": "fill hand",
}
_INSEPARABLE = {
    "up": "get grow show shut stay catch keep end speak act",
    "down": "lie",
    "out": "hang run watch look pass drop eat",
    "off": "get",
    "on": "hold hang carry count",
    "away": "pass",
    "in": "check",
    "after": "look",
    "for": "look care",
    "into": "look run bump",
    "like": "look sound seem feel taste smell",
    "forward": "look",
    "along": "get",
    "over": "get",
    "apart": "fall",
    "asleep": "fall",
    "behind": "fall",
    "sure": "make",
    "sense": "make",
    "fun": "make",
    "care": "take",
    "place": "take",
    "part": "take",
    "rid": "get",
}
_INTENSIVE = {"up": "wake clean finish drink eat hurry dry open wash", "down": "slow write quiet"}

_EXPRESSIONS = """
expression = + verb
    [come|go on] STOP; [go|going on] with; be [=going on] END; [fall in love]
    [give in] END; DOER [back up]; [go off] END; [come up] with; [make it] STOP
    [head out|back]; [drop|stop by] END
expression = + noun
    [hot dog]; [high school]; [ice cream]; [french fry]; [living|dining room]
    [first aid]; [green bean|onion]; [teddy bear]; [cotton candy]; [fast food]
    [nursing home]; [hearing aid]; [chicken pox]; [goose bump]; [rain check]; [black eye]
    [mother tongue]; [ice cube]; [sweet potato]; [close call]
expression = + adverb
    [all right] !now; [right away]; [as well] END; [after all] STOP
    [on time|purpose|sale|foot]; [in time] END; [by the way] !you|!he|!she|!they; [for good] STOP
    [for example|instance]; [once upon a time]; [upside down]; [so far] STOP; [good bye]
    [pretty much]; be [kind|sort of] !PRONOUN; i|we|you|they|he|she|it [=kind|=sort of]
expression = + adjective
    be [sick of]; be [fed up]; be [up to] me|you|him|her|us|them; [out of order]; [brand new]
    [hard of hearing]
expression = + preposition
    [up to] NUMBER
expression = + wh
    [how come]
what's up = WHAT'S-UP wh
    STOP [what is up] STOP
"""

_HOMOGRAPHS = """
can (container) = CAN(container) noun
    OWNER [can]; [can] of|opener; [=cans|=canned]; trash|garbage|tin|watering|empty [can]
    soda|beer|this|that|per [can] STOP|be|!=be; OWNER ADJECTIVE [can] END|be|!=be
will (testament) = WILL(testament) noun
    a [will]; [=wills]; make|write|sign|read|change|in OWNER [will]; a ADJ [will] END
will (wish) = WILL(wish) noun
    OWNER [will]; free|own [will] END
fine (penalty) = FINE(penalty) same
    [=fines|=fined]; OWNER|NUMBER|dollar|parking|speeding|library|no [fine] END|be|of|!DAYTIME
    OWNER ADJ [fine] END|be|of|!DAYTIME; MODAL|to [fine] PRONOUN; pay OWNER|this|that [fine]
close (near) = NEAR adjective
    !MODAL|!to [=close] to|enough|together; [=close] by STOP; [=close] friend|family|relative
    be|DEGREE|so|how|quite|pretty|get|stay|come|live|sit|stand|a [=close] !OBJECT
    be not|really [=close]
fall (season) = AUTUMN noun
    SEASONAL [=fall]; in|during|until|since|for the [=fall] !of; be [=fall] END
    !do|!MODAL|!let this [=fall]
    [=fall] semester|term|break|season|weather|festival; summer|spring and|or [=fall]
pretty (degree) = QUITE degree
    [=pretty] ADJ|ADV|soon|!COLOUR|!little|!young|!too|!here|!END; [=pretty] soon
like (similar) = LIKE(similar) preposition
    be|something|anything|nothing [=like]; be not|just|more|much|exactly [=like]
    !STOP|!CONJUNCTION|!MODAL|!do VERB|!do [=like]; !STOP MODAL VERB [=like]
    VERB PRONOUN|!you [=like]; STOP [=like] this|that|i|you
    VERB OWNER NOUN [=like] this|that|a|an; what be PRONOUN [=like]; what be OWNER NOUN [=like]
right (now) = NOW time
    [right now]
right (entitlement) = RIGHT(entitlement) noun
    [=rights]; have the|a|no|every [right] to|END
right (direction) = RIGHT(direction) same
    turn|go|keep|bear|move|swipe [right] !here|!there|!back|!home|!to; [right] BODY
    on|to|from OWNER [right] END|of|be; left or|and|to [right]; [right] or|and left
    take|make a [right]
right (correct) = CORRECT adjective
    be [right] STOP|about|CONJUNCTION|PERSON; be not|DEGREE|ADVERB|PERSON|this|that [right] STOP
    the [right] NOUN|one|answer|time|way; get|do|guess it|that|this [right]; [right] or|and wrong
right (unsettled) = fs-RIGHT same
    [=right]
left (remaining) = LEFT(remaining) adjective
    nothing|none [=left]; have|be NUMBER|no|any|some NOUN|MEASURE [=left] END
    have NUMBER|any|some [=left] END
better (should) = SHOULD modal
    [=had better] not|be|go|get|leave|hurry|stay|wait|call|take|ask|tell|stop
go (future) = FUTURE modal
    [=going] to =be|have|rain|snow|need|go|ONLY_VERB
    [=going] to =talk|read|start|take|give|show|try|make|help|look|watch|call|check|use|study|play
call (name) = CALL(name) verb
    [call] me|him|her|it NAME
feet (length) = FEET(length) measure
    NUMBER|many [feet|foot] tall|long|high|wide|deep|away|of|from; NUMBER|!two|!both [=feet]
story (floor) = STORY(floor) noun
    NUMBER|second|third [story] building|house|high|tall
time (occasion) = TIME(occasion) same
    NUMBER|many|few|several [=times]; first|second|third|last|next|every|each|one [=time]
room (space) = ROOM(space) noun
    enough|more|make|much [=room]; no|have|any|be [=room] for|in|left
nuts (crazy) = CRAZY adjective
    go [=nuts]; drive PRONOUN [=nuts]; i|you|he|she be [=nuts]; be you|he|she [=nuts]
blue (sad) = SAD adjective
    feel [blue]
down (sad) = SAD adjective
    feel [down] END
down (broken) = DOWN(broken) adjective
    internet|network|system|server|website|computer be [down]
hot (spicy) = SPICY adjective
    [hot] sauce|pepper
mouse (computer) = MOUSE(computer) noun
    computer|wireless|click [mouse]; click|with the [mouse]; [mouse] pad|button
    keyboard and [mouse]
bug (fault) = BUG(fault) noun
    software|computer [bug]; fix OWNER [bug]
bug (illness) = BUG(illness) noun
    stomach|flu [bug]
pool (game) = POOL(game) noun
    play|shoot [pool]; [pool] table
gum (mouth) = GUMS(mouth) noun
    [=gums]
shower (rain) = SHOWER(rain) noun
    rain|scattered|heavy [shower]
shower (party) = SHOWER(party) noun
    baby|bridal|wedding [shower]
head (chief) = HEAD(chief) noun
    [=head] teacher|nurse|coach|chef|office; the [=head] of the department|school|company|family
head (go) = GO verb
    [=heading|=headed] to|for|home|north|south|east|west; DOER [head] to|for|home
fish (catch) = FISHING verb
    [=fishing|=fished]
watch (clock) = WATCH(clock) noun
    OWNER|!her [watch]; OWNER ADJ [watch] END|be
light (weight) = LIGHT(weight) adjective
    DEGREE|so [=light] STOP|to; [=light] as|enough
light (pale) = LIGHT(pale) adjective
    [=light] COLOUR
kind (type) = KIND(type) noun
    [kind] of !PRONOUN; what|which|this|that|any|same|different [kind]
mean (unkind) = MEAN(unkind) adjective
    be|DEGREE|so|a [=mean]; be not [=mean]
second (time) = SECOND(time) same
    [=seconds]; a|per [second] END; NUMBER [second|!NUMBER]
"""
# Clips of these names show the thing. Each has a verb that is signed otherwise.
_VERBS = {
    "book": "reserve",
    "store": "keep",
    "face": "confront",
    "water": "pour",
    "duck": "dodge",
    "bug": "annoy",
    "flag": "signal",
    "chair": "lead",
    "table": "postpone",
    "arm": "equip",
    "pool": "combine",
    "time": "measure",
}


def _table() -> str:
    lines = [_EXPRESSIONS]
    for key, particles, separable in (
        ("expression", _SEPARABLE, True),
        ("expression", _INSEPARABLE, False),
        ("intensive", _INTENSIVE, True),
    ):
        lines.append(f"{key} = + verb")
        for particle, listed in particles.items():
            # The "on" of "turn on Monday" is a FUNCTION, and "put it on the table" is literal.
            last = f"[{particle}|!FUNCTION]"
            verb = f"!a|!the|!my|!your|!his [{listed.replace(' ', '|')}]"
            lines.append(f" {verb} {last}")
            if separable:
                after = "END|at|to|of|for"
                lines.append(f" {verb} PRONOUN {last} {after}; {verb} OWNER NOUN {last} {after}")
    lines.append(_HOMOGRAPHS)
    for verb, sense in _VERBS.items():
        stem = verb.removesuffix("e") + "g" * verb.endswith("g")
        lines.append(f"{verb} ({sense}) = {verb.upper()}({sense}) verb")
        lines.append(f" [={stem}ed]; be [={stem}ing]; DOER [{verb}] OBJECT; he|she|it [={verb}s]")
    return "\n".join(lines)


def _forms(token: Token) -> frozenset[str]:
    return _word_forms(token.key, token.said, token.role)


@lru_cache(maxsize=16384)
def _word_forms(key: str, said: str, role: Role) -> frozenset[str]:
    """The tagger's role is a guess, so ADJ, ADV and ONLY_VERB say what the dictionary allows."""
    lemmas = words.lemmas(said)
    forms = {key, said, f"={said}", role.name, *lemmas.get("verb", ())}
    forms |= {kind.upper() for kind in lemmas.keys() & {"adj", "adv"}}
    if lemmas.keys() == {"verb"} and said not in words.ROLES:
        forms.add("ONLY_VERB")
    if said in words.STATES:
        forms.add("ADJ")
    return frozenset(forms)


SENSES = Senses(_table(), _CLASSES, _forms)
