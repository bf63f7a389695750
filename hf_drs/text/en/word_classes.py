"""Closed classes of English words, in their normal form."""

from hf_drs.text.words import word_set

POSSESSIVES = word_set("my your his her its our their")
REFLEXIVES = word_set("myself yourself himself herself itself ourselves yourselves themselves")
FINITE_BE = word_set("am is are was were 'm 's 're ai")
FINITE_AUXILIARIES = FINITE_BE | word_set(
    "do does did has have had 've 'd will 'll wo shall sha would can ca could may might must should"
)
PARTICLES = word_set(
    "about across ahead along apart around aside away back by down forth forward home in off on "
    "out over round through together under up"
)
PREPOSITIONS = word_set(
    "about above across after against along among around as at before behind below beside between "
    "by during for from in inside into near of off on onto outside over since through till to "
    "toward towards under until upon with within without"
)

# WordNet has some of these, but only as something else: "in" is an inch and "who" an agency.
SENSELESS = (
    POSSESSIVES
    | REFLEXIVES
    | word_set(
        "a an the i me you he him she it we us they them hers ours yours theirs this that these "
        "those who whom whose what which where when why how and or but nor if because than "
        "although though unless whether as at for from into of onto to upon with without "
        "among during since until against toward towards not n't would could should shall must "
        "'ll wo ca sha someone somebody something anyone anybody anything everyone everybody "
        "everything nobody nothing every each"
    )
)
FUNCTION_WORDS = SENSELESS | FINITE_AUXILIARIES | PREPOSITIONS | word_set("be been no so there")

MONTH_NAMES = (
    "january february march april may june july august september october november december"
).split()
WEEK = "monday tuesday wednesday thursday friday saturday sunday".split()
WEEKDAY_NAMES = frozenset(WEEK)

RANKS = {
    "adm": "admiral", "amb": "ambassador", "asst": "assistant", "atty": "attorney",
    "brig": "brigadier", "capt": "captain", "cdr": "commander", "cmdr": "commander",
    "col": "colonel", "cpl": "corporal", "det": "detective", "fr": "father", "gen": "general",
    "gov": "governor", "insp": "inspector", "lt": "lieutenant", "maj": "major",
    "msgr": "monsignor", "ofc": "officer", "pres": "president", "pvt": "private",
    "rep": "representative", "rev": "reverend", "sen": "senator", "sgt": "sergeant",
    "supt": "superintendent",
}  # fmt: skip
# Abbreviations that lead a name, so that their full stop ends no sentence.
TITLES = word_set("mr mrs ms mx messrs mme mlle dr prof profs st mt ft hon rt pfc spc").union(RANKS)
OTHER_ABBREVIATIONS = word_set(
    "jr sr esq inc corp co ltd bros vs etc approx dept univ assn assoc govt intl natl ave blvd rd "
    "hwy vol vols pp cf viz ibid eds spp calif fla jan feb apr aug sep sept oct nov dec"
)

# Each with the place of its apostrophe. "Ill", "were", "well", "its" and "id" are common words.
BARE_CONTRACTIONS = {
    contraction.replace("'", ""): contraction.index("'")
    for contraction in word_set(
        "don't doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't can't won't ain't "
        "wouldn't couldn't shouldn't i'm i've you're you've you'll they're they've they'll "
        "that's what's there's he's she's we've they'd you'd mustn't needn't shan't would've "
        "could've should've"
    )
}
