"""Dutch."""

from hf_drs.text.glossed import Grammar, language_of
from hf_drs.text.words import word_set

_CLOSED_WORDS = """
    de|'s=the het|'t=the,it een|'n=a één|eén=1 deze=this,these dit=this die=that,who,those
    dat=that,which ik|'k=i me|mij=me jij|u|jou|gij|ge=you je|jullie=you,your hij|ie=he hem=him
    zij=she,they ze=she,they,them haar=her,hair we|wij=we ons=us,our hen=them hun=their,them
    zich|zichzelf=himself,herself,themselves,itself mezelf|mijzelf=myself jezelf=yourself
    men=someone mijn|m'n=my jouw|uw=your zijn=his,are,be,its z'n=his onze=our
    wie=who wiens=whose wat=what,some,something welk|welke=which waar=where,true wanneer=when,if
    waarom=why hoe|hoeveel=how iemand=someone iets=something,bit niemand=nobody niets|niks=nothing
    alles=everything iedereen=everyone alle|allemaal=all elk|elke|ieder|iedere=every
    beide|beiden|allebei=both sommige|enkele=some veel=much,many vele=many weinig=little,few
    paar=few niet=not geen=no nooit=never nergens=nowhere noch=nor,neither zonder=without
    nauwelijks=hardly en=and of=or,whether maar=but,only echter=however toch=yet
    als=if,as,when indien|mits=if tenzij=unless omdat|want|doordat=because hoewel=although
    dan=than,then toen=when,then terwijl=while voordat=before nadat=after totdat=until
    dus|zodat=so daarom=therefore zo=so
    in=in op=on,at aan=to,at uit=from,out bij=at,with met=with naar=to na=after van=of,from
    vanaf=from te=to,too voor=for,before tegen=against om=at,around over=about,over,past
    onder=under boven=above achter=behind naast=beside tussen=between door=by,through tot=until
    sinds=since tijdens=during per=per rond=around geleden=ago behalve=but
    ben=am bent=are is=is was=was waren=were geweest=been heb|hebt|hebben=have heeft=has
    had|hadden|gehad=had zal|zul|zult|zullen=will zou|zouden=would word|wordt|worden=is,become
    werd|werden=was,became kan|kun|kunt|kunnen=can kon|konden=could mag|mogen|mocht=may,like
    moet|moeten|moest|moesten=must misschien=maybe waarschijnlijk=probably
    heel=very,whole erg=very,bad zeer=very ook=also alleen=only,alone slechts=only al=already,all
    nog=still weer=again,weather altijd=always hier=here daar|er=there nu=now vandaag=today
    gisteren=yesterday morgen=tomorrow,morning vanavond=tonight alsjeblieft|alstublieft=please
    meer=more,lake minder=less minstens=least hoogstens=most ongeveer=about bijna=almost
    mensen=people keer|maal=times uur=hour,o'clock half|halve=half kwart=quarter min=minus
    honderd=hundred duizend=thousand miljoen=million miljard=billion dozijn=dozen
    procent=percent graden=degrees ochtends|morgens=morning middags=afternoon avonds=evening
    nachts=night middernacht=midnight zei=said vroeg=asked,early
    meneer|mijnheer|dhr.|mr.=mr. mevrouw|mevr.|mw.=mrs. dr.|drs.|ir.=dr. prof.=prof. st.=st.
    bijv.|bv.=e.g. d.w.z.=i.e. enz.|etc.=etc. ca.=about nr.|art.|blz.=no. o.a.=also
"""

LANGUAGE = language_of(
    Grammar(
        code="nl",
        name="Dutch",
        closed_words=_CLOSED_WORDS,
        months="""januari februari maart april mei juni juli augustus september oktober november
            december""",
        weekdays="maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
        name_links=word_set("van de der den het ten ter aan von & en"),
        conjunctions="als* als* als* indien* omdat* want hoewel* maar en of",
        moves_verbs=True,
        particles=word_set(
            """aan achter af bij binnen deel dicht door in kwijt langs los mee na neer om onder op
            open over plaats rond samen schoon tegen terug thuis toe uit vast voor voorbij weg"""
        ),
        joints=("", "s", "en", "e", "er"),
        counts_to_half=True,
        has_genitive_s=True,
    )
)
