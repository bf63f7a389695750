"""Italian."""

from hf_drs.text.glossed import Grammar, language_of
from hf_drs.text.words import word_set

_CLOSED_WORDS = """
    il|i=the lo=the,him,it la=the,her,it,you l'=the,him,her,it gli=the,him le=the,her,them,you
    un|un'=a uno=a,one una=a,1 questo|questa|quest'=this questi|queste=these
    quel|quello|quella|quell'|ciò=that quei|quegli|quelli|quelle=those
    io=i mi|me|m'=me tu|ti|te|t'|voi|vi|ve=you lui|egli=he,him lei|ella=she,her,you esso|essa=it
    noi=we,us ci|ce=us,there c'=there loro|essi|esse=they,their,them li=them glie=him
    si|sé|s'=himself,herself,themselves,itself ne=some
    mio|mia|miei|mie=my tuo|tua|tuoi|tue|vostro|vostra|vostri|vostre=your
    suo|sua|suoi|sue=his,her,your,its nostro|nostra|nostri|nostre=our
    chi=who che=that,what,who,than cosa|cos'=what,thing cui=which quale|quali|qual=which
    dove|dov'=where quando=when perché|perchè=because,why come|com'=how,as,like
    quanto|quanta|quanti|quante=how qualcuno=someone qualcosa=something nessuno=nobody
    niente|nulla=nothing tutto|tutta=everything,all tutti|tutte=all,everyone
    ogni|ciascun|ciascuna=every ognuno=everyone entrambi|entrambe=both
    alcuni|alcune|qualche=some alcun|alcuna=any molto=very,much molta=much molti|molte=many
    poco|poca=little pochi|poche=few po=bit
    non=not nessun|nessuna|nessun'=no mai=never,ever né=nor,neither senza=without
    e|ed=and o|oppure=or ma=but però|tuttavia=however se=if qualora|purché=if poiché|siccome=because
    sebbene|benché=although mentre=while quindi|allora|così=so perciò|dunque=therefore poi=then
    di|d'=of del|dello|della|dell'|dei|degli|delle=of,the a|ad=to,at
    al|allo|alla|ai|agli=to,at,the all'|alle=at,to,the da=from,by
    dal|dallo|dalla|dall'|dai|dagli|dalle=from,by,the in=in
    nel|nello|nella|nell'|nei|negli|nelle=in,the su=on,about
    sul|sullo|sulla|sull'|sui|sugli|sulle=on,the con|col=with per=for,per tra|fra=between
    contro=against sotto=under sopra=above dietro=behind verso=around,towards dopo=after
    durante=during fino|finché=until fa=ago,make,do tranne=but
    sono=am,are sei=are,6 è=is siamo|siete=are ero|era|fui|fu=was eri|eravamo|erano|furono=were
    sia|siano=is fosse|fossi|fossero=were essere=be stato|stata|stati|state=been,state
    sarò|sarai|sarà|saremo|sarete|saranno=will,be sarei|sarebbe=would,be
    sto=am sta=is,stay stai|stiamo|stanno=are stavo|stava=was stavano|stavamo=were
    ho|hai|abbiamo|avete|hanno|avere|aver=have ha|abbia=has avevo|aveva|avevano|avevamo|avuto=had
    avrò|avrai|avrà|avremo|avranno=will,have avrei|avrebbe=would,have
    posso|puoi|può|possiamo|potete|possono=can potevo|poteva|potevano|potrei|potrebbe=could
    devo|devi|deve|dobbiamo|dovete|devono|doveva|dovuto=must,owe
    dovrei|dovresti|dovrebbe|dovremmo|dovreste|dovrebbero=should forse=maybe
    probabilmente=probably anche=also solo|soltanto=only,alone già=already ancora=still,again
    sempre=always qui|qua=here lì|là=there adesso=now ora=now,hour oggi=today ieri=yesterday
    domani=tomorrow stasera|stanotte=tonight più=more meno=less,minus almeno=least circa=about
    quasi=almost troppo=too gente|persone=people volte=times ore=hours mezzo|mezza|mezz'=half
    quarto=4th,quarter cento=hundred mille|mila=thousand milione|milioni=million
    miliardo|miliardi=billion dozzina=dozen percento=percent gradi=degrees
    mattina|mattino=morning pomeriggio=afternoon sera=evening notte=night mezzogiorno=noon
    mezzanotte=midnight disse=said chiese=asked
    signor|sig.=mr. dott.|dr.|avv.|ing.|on.=dr. prof.=prof. es.=e.g. cioè=i.e. ecc.|etc.=etc.
    ca.=about n.|art.|pag.=no.
"""

LANGUAGE = language_of(
    Grammar(
        code="it",
        name="Italian",
        closed_words=_CLOSED_WORDS,
        months="""gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre
            novembre dicembre""",
        weekdays="lunedì martedì mercoledì giovedì venerdì sabato domenica",
        name_links=word_set("di d' de del della dell' dei degli delle da von van & e"),
        conjunctions="se* se* se* se* perché poiché* benché* ma e o",
        enclitics=tuple("glie gli mi ti ci vi si lo la li le ne me te ce ve se".split()),
        endings=(("i", "o"), ("i", "e"), ("e", "a")),
        elides=True,
        has_negative_concord=True,
    )
)
