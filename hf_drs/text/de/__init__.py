"""German."""

from hf_drs.text.glossed import Grammar, language_of
from hf_drs.text.words import word_set

_CLOSED_WORDS = """
    der|die|den|dem|des=the,who das=the,that,which ein|einen|einem|eines=a eine|einer=a,someone
    eins=1 dieser|diesen|diesem|dieses|dies=this diese=this,these jener|jene|jenes|jenen=that
    ich=i mich|mir=me du|dich|dir|euch=you er=he ihn=him ihm=him,it sie=she,they,you,her,them
    es=it wir=we uns=us ihr=her,you,their ihnen=them,you sich=himself,herself,themselves,itself
    man=someone mein|meine|meinen|meinem|meiner|meines=my
    dein|deine|deinen|deinem|deiner|deines|euer|eure|euren|eurem|eurer=your
    sein=his,be,its seine|seinen|seinem|seiner|seines=his,its
    ihre|ihren|ihrem|ihrer|ihres=her,their,your unser|unsere|unseren|unserem|unserer|unseres=our
    dessen|deren=whose denen=whom wer=who wen|wem=whom wessen=whose was=what,something
    welcher|welche|welches|welchen|welchem=which wo|wohin|woher=where wann=when
    warum|wieso|weshalb=why wie=how,as,like wieviel|wieviele=how
    jemand|jemanden|jemandem=someone etwas=something,bit niemand|niemanden|niemandem=nobody
    nichts=nothing alles=everything alle|allen|aller=all,everyone
    jeder|jede|jedes|jeden|jedem=every,everyone beide|beiden=both einige|einigen|manche=some
    viel=much viele|vielen=many mehrere=several wenig=little wenige=few paar=few
    nicht=not kein|keine|keinen|keinem|keines=no keiner=no,nobody nie|niemals=never
    nirgends|nirgendwo=nowhere weder=neither noch=still,nor ohne=without kaum=hardly
    und=and oder=or entweder=either aber|sondern=but doch=yet,but jedoch=however
    wenn=if,when falls|sofern=if weil|denn=because da=there,because obwohl=although dass|daß=that
    ob=whether als=as,than,when während=while,during bevor=before nachdem=after damit=so
    also=so deshalb|deswegen|daher=therefore trotzdem|dennoch=nevertheless dann=then so=so
    in=in im=in,the ins=into,the an=at,on am=on,at,the ans=to,the auf|aufs=on aus=from bei=at,with
    beim=at,the mit=with nach=to,after,past von=of,from,by vom=from,of,the zu=to,too
    zum|zur=to,the für=for gegen=against,around um=at,around über=over,about unter=under
    vor=before,ago hinter=behind neben=beside zwischen=between durch=through bis=until seit=since
    ab=from,off wegen=because pro=per außer=but
    bin=am bist|sind|seid=are ist=is war|warst=was waren|wart=were wäre|wären=would,were
    gewesen=been habe|hab|hast|haben|habt=have hat=has hatte|hattest|hatten|gehabt=had
    hätte|hätten=would,had werde|wirst|werdet=will wird|werden=will,is,become
    wurde|wurdest|wurden=was,became worden=been würde|würdest|würden=would
    kann|kannst|können|könnt=can konnte|konntest|konnten|könnte|könntest|könnten=could
    darf|darfst|dürfen|dürft=may muss|muß|musst|mußt|müssen|müsst|musste|mussten=must
    soll|sollst|sollen|sollte|solltest|sollten=should vielleicht=maybe wahrscheinlich=probably
    sehr=very auch=also nur=only schon|bereits=already wieder=again immer=always hier=here
    dort=there jetzt|nun=now heute=today gestern=yesterday morgen=tomorrow,morning bitte=please
    mehr=more weniger=less mindestens|wenigstens=least höchstens=most etwa|ungefähr=about
    fast=almost leute=people mal=times uhr=o'clock,clock,watch halb|halbe|halben|halbes=half
    viertel=quarter minus=minus hundert=hundred tausend=thousand million|millionen|mio.=million
    milliarde|milliarden|mrd.=billion dutzend=dozen prozent=percent grad=degrees
    morgens|vormittags=morning nachmittags=afternoon abends=evening nachts=night
    mittag|mittags=noon mitternacht=midnight sagte=said fragte=asked
    herr|herrn|hr.=mr. fr.=mrs. dr.=dr. prof.=prof. st.=st. z.b.|bspw.=e.g. d.h.=i.e.
    usw.|etc.=etc. bzw.=or ca.=about nr.|abs.|art.=no. vgl.=cf. evtl.|ggf.=maybe inkl.=with
    str.=street jh.|jhd.=century u.a.=also
"""

LANGUAGE = language_of(
    Grammar(
        code="de",
        name="German",
        closed_words=_CLOSED_WORDS,
        months="""januar februar märz april mai juni juli august september oktober november
            dezember""",
        weekdays="montag dienstag mittwoch donnerstag freitag samstag sonntag",
        name_links=word_set("von van der de zu am & und"),
        conjunctions="wenn* wenn* wenn* falls* weil* denn obwohl* aber und oder",
        moves_verbs=True,
        particles=word_set(
            """ab an auf aus bei dar durch ein fern fest fort frei her heraus herein herum herunter
            hin hinaus hinein hinzu hoch los mit nach nieder raus rein statt teil um unter vor
            voraus vorbei weg weh weiter wieder zu zurück zusammen"""
        ),
        joints=("", "s", "n", "en", "es", "e", "er"),
        capitalises_nouns=True,
        has_ordinal_stop=True,
        counts_to_half=True,
        has_genitive_s=True,
    )
)
