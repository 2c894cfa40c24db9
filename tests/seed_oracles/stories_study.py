"""Oracles for the natural stories about study, business and the arts."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import follows, verdict

ORACLES: dict[str, Callable[[], str]] = {
    "thesis-examiners-01": verdict(
        """academic & examines.x.y > ~supervised.x.y; geo > examines.adair.x | examines.brandt.x
        examines.x.y & french.y > reads; rivers: french & geo; adair brandt: academic; supervised.adair.rivers
        academic & reads > host | sabbatical""",
        "brandt: sabbatical | host",
    ),
    "typeface-foundry-01": verdict(
        """serif ^ sans; lind > tall; tall & ~condensed > legible; courier > legible; halden narrow: lind
        narrow: condensed & sans; halden: ~condensed & serif; legible & ~sans > licensed""",
        "~?x lind & licensed",
    ),
    "wedding-guests-01": verdict(
        """invited > knows.x.groom | related; knows.x.y > knows.y.x; knows.groom.x > ~pillar
        guest & related > photo; fabio: invited & pillar & guest; petra: invited & photo & guest""",
        "related.fabio & related.petra",
    ),
    "stamp-dealers-01": verdict(
        """dealer & sells.x.y.z & collector.z > owns.z.y; collector & owns.x.y & forgery.y > sad | deceived
        dealer & reputable & sells.x.y.z > ~forgery.y; dealer.quill & sells.quill.heron.annika
        annika: collector & ~sad; ?x dealer & ~reputable; heron: ~forgery > insured""",
        "deceived.annika",
    ),
    "village-barber-01": verdict(
        """villager & ~cuts.x.x > cuts.silas.x; villager & cuts.x.x > ~cuts.silas.x; born & ~moved > villager
        silas: born & ~bus; moved > rents | bus; ?x villager & cuts.x.x""",
        "rents.silas",
    ),
    "folk-tunes-01": verdict(
        """jig | reel > dance; lament > ~dance; dance & morag > eamon; eamon & minor > lament; stile: reel & morag
        closing > minor; ?x lament & morag""",
        "closing.stile",
    ),
    "startup-founders-01": verdict(
        """founded.x.y & keeps.x.y > controls.x.y; public.y > ~controls.x.y; invests > public | wound
        founded.lucia.tess & invests.tess; founded.x.y & wound.y > memoir; ~memoir.lucia
        ?x ?y founded.x.y & public.y & rich""",
        "rich.lucia & ~keeps.lucia.tess",
    ),
    "school-lunches-01": verdict(
        """dish > (vegan = ~?y has.x.y & animal.y); butter honey: animal; dish & monday > vegan
        has.flap.butter | has.flap.honey; dish & menu > monday | friday; flap stew: dish & menu; friday > out""",
        "?x menu & out & ~vegan",
    ),
    "desert-plants-01": verdict(
        """cactus > succulent; ?x succulent & ~cactus; succulent > leaves | stem; stem > ~wet; leaves > ~cactus
        bog > wet; it: cactus | fern; it: fern > shade""",
        "it: bog & ~shade",
    ),
    "fox-mask-01": verdict(
        """?x ball & fox & @y ball.y & fox.y > is.x.y; fox > danced; gardener: ball & fox
        ?x author & ball & fox & left; left & danced > ~stayed""",
        "~stayed.gardener",
    ),
    "football-transfers-01": verdict(
        """plays.x.y & first.y > pro; loan.x.y.z > plays.x.z & paid.x.y; paid.x.y & bankrupt.y > ~content
        loan.idris.mill.castle; first.castle & bankrupt.mill; pro > content | agent""",
        "plays.x.castle > ~agent",
    ),
    "museum-guides-01": verdict(
        """gallery > ?y guide.y & watches.y.x; ~?x guide & watches.x.lace & watches.x.hat; lace hat: gallery
        guide & watches.x.lace > torch; torch > briefed; perp: guide & briefed; guide.osric & watches.osric.hat""",
        "watches.perp.lace",
    ),
    "bell-tower-02": verdict(
        """early > mark; mark > listed; listed > ~melted & ~sold; cracked > welded | melted
        welded > flat | retuned; agnes: cracked & early; john: sold & flat""",
        "flat.agnes | early.john",
    ),
    "recycling-depot-01": follows(
        """container & accepted > empty & rinsed; glass & accepted > green; paint > ~green
        ?x container & rinsed & paint; jar: glass & container & empty & rinsed & ~paint""",
        "green.jar",
    ),
    "opera-chorus-01": verdict(
        """chorus > ?y mentor.x.y & soloist.y; soloist > ~score; mentor.x.y & ~score.y > heart
        heart > confident | tired; tired > ~party; anselm: chorus & party; mentor.anselm.x = is.x.ros""",
        "soloist.ros & confident.anselm",
    ),
}
