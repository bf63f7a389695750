"""Names of people, places, firms and products. Many are made up, as most names are new."""

from string import ascii_uppercase

from hf_drs.data.building import DatePiece, Scope
from hf_drs.data.composed.sentence import Agreement, Phrase, Sentence, Word, words
from hf_drs.data.composed.vocabulary import ARTIFACT, GROUP, LOCATION, PERSON, Name

_GENDERS: dict[str, Agreement] = {"male.n.02": "he", "female.n.02": "she"}
_ONSETS = "b br ch d f g h j k kr l m n p r s sh st t v w y z".split()
_ENDINGS = {
    "male.n.02": "o an ar el im us ek ir on as av id".split(),
    "female.n.02": "a ia ina elle ette ana ie ika een ara".split(),
    "surname": "son ski ez ov er man ton ley berg i ura ini ard".split(),
    "company.n.01": "tech soft corp ex ix tel com air gen tron bank ware".split(),
}
_TITLES = {
    "Mr.": "mr.n.01", "Mrs.": "mrs.n.01", "Ms.": "ms.n.03", "Dr.": "doctor.n.01",
    "Prof.": "professor.n.01", "Professor": "professor.n.01", "President": "president.n.03",
    "Gen.": "general.n.01", "Capt.": "captain.n.01", "Captain": "captain.n.01",
    "Sen.": "senator.n.01", "Senator": "senator.n.01", "Gov.": "governor.n.01",
    "Lt.": "lieutenant.n.01", "Col.": "colonel.n.01", "Sgt.": "sergeant.n.01",
    "Judge": "judge.n.01", "Mayor": "mayor.n.01", "Admiral": "admiral.n.01",
}  # fmt: skip
_FIRMS = """Adidas Adobe Airbus Amazon Apple Barclays Bayer BMW Bosch Canon Chevron Cisco Dell
    Disney Exxon Facebook FedEx Fiat Google Heineken Honda Huawei IBM IKEA Intel Lego Lufthansa
    Netflix Nike Nintendo Nissan Nokia Nvidia Oracle Panasonic PayPal Pepsi Pfizer Philips Renault
    Reuters Samsung Shell Siemens Sony Spotify Starbucks Tesco Tesla Toyota Twitter Uber Unilever
    Vodafone Volkswagen Volvo Walmart Yahoo""".split()
_FIRM_ENDINGS = "Inc. Corp. Ltd Group Bank Airlines Motors Systems Holdings Industries".split()
_PRODUCTS = {
    "airplane.n.01": "Airbus Cessna Tupolev Fokker Embraer".split(),
    "car.n.01": "Fiat Peugeot Porsche Saab Volvo Mazda".split(),
    "product.n.01": "Windows Xbox PlayStation Nokia Galaxy Pixel Commodore Apollo".split(),
}


def _made_up(s: Sentence, ending: str) -> str:
    start = s.pick(_ONSETS) + s.pick("aeiou") + s.pick(("", "", "l", "n", "r"))
    return (start + s.pick(_ONSETS) + s.pick(_ENDINGS[ending])).title()


def _personal(s: Sentence) -> Name:
    known = s.pick(s.gold.names[PERSON]) if s.gold.names[PERSON] else None
    if known and known.concept in _GENDERS and s.chance(0.75):
        return Name(known.text.split()[0] if s.chance(0.7) else known.text, known.concept)
    concept = s.pick(list(_GENDERS))
    return Name(_made_up(s, concept), concept)


def _surname(s: Sentence) -> str:
    *first, last = _personal(s).text.split()
    return last if first else _made_up(s, "surname")


def person(s: Sentence, scope: Scope) -> Phrase:
    text, concept, _ = _personal(s)
    title = None
    if s.chance(0.08):
        title, text = Word(s.pick(list(_TITLES))), _surname(s)
        concept = "female.n.02" if title.text in ("Mrs.", "Ms.") else "male.n.02"
    elif s.chance(0.03):
        initials = [f"{s.pick(ascii_uppercase)}." for _ in range(s.pick((1, 1, 2)))]
        text, concept = " ".join(initials + [_surname(s)] * s.chance(0.65)), "male.n.02"
    elif " " not in text and s.chance(0.08):
        text += f" {_surname(s)}"
    word, referent = s.name(scope, concept, text)
    if title:
        is_doctor = title.text == "Dr." and not s.is_nested
        rank = "doctor.n.04" if is_doctor else _TITLES[title.text]
        s.builder.role(referent, "Title", s.builder.referent(referent.scope, rank, title), title)
    named = [title, word] if title else [word]
    return Phrase(named, referent, scope, _GENDERS[concept], definite=True)


def in_full(s: Sentence, scope: Scope) -> Phrase:
    text, concept, _ = _personal(s)
    word, referent = s.name(scope, concept, text if " " in text else f"{text} {_surname(s)}")
    return Phrase([word], referent, scope, _GENDERS[concept], definite=True)


def of_a_town(s: Sentence) -> str:
    return _made_up(s, "surname")


def authors(s: Sentence, scope: Scope) -> Phrase:
    """A citation, such as "Varga et al. (1998)"."""
    word, first = s.name(scope, "person.n.01", _surname(s))
    cited = [word, others := Word("et al.")]
    group = s.builder.group(scope, others, [first])
    if s.chance(0.6):
        year = Word(str(s.random.randint(1950, 2030)), glued=True)
        s.builder.date(group, "Time", [DatePiece("YearOfCentury", year.text, year)])
        cited += [Word("("), year, Word(")", glued=True)]
    return Phrase(cited, group, scope, "they")


def _named(s: Sentence, scope: Scope, name: Name, kind: int) -> Phrase:
    word, referent = s.name(scope, name.concept, name.text)
    return Phrase([*words("the" * name.article), word], referent, scope, "it", kind, True)


def place(s: Sentence, scope: Scope) -> Phrase:
    return _named(s, scope, s.draw(lambda parts: parts.names[LOCATION]), LOCATION)


def firm(s: Sentence, scope: Scope) -> Phrase:
    if s.gold.names[GROUP] and s.chance(0.15):
        return _named(s, scope, s.pick(s.gold.names[GROUP]), GROUP)
    if s.chance(0.6):
        text = s.pick(_FIRMS)
    elif s.chance(0.6):
        text = _made_up(s, "company.n.01")
    else:
        text = f"{_surname(s)} {s.pick(_FIRM_ENDINGS)}"
    return _named(s, scope, Name(text, "company.n.01"), GROUP)


def product(s: Sentence, scope: Scope) -> Phrase:
    """A make with a number, which is part of the name and counts nothing."""
    concept = s.pick(list(_PRODUCTS))
    make = s.pick(_PRODUCTS[concept]) if s.chance(0.6) else _made_up(s, "surname")
    number = s.random.randint(2, s.pick((20, 999, 999)))
    phrase = _named(s, scope, Name(f"{make} {number}", concept), ARTIFACT)
    phrase.words[:0] = words(s.pick(("a", "a", "the", "")))
    return phrase
