"""Oracles for the short rule stories about music, food and play."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import follows, verdict

ORACLES: dict[str, Callable[[], str]] = {
    "jazz-trio-01": verdict(
        """dex: charts & ~counts & writes; nell: ~charts & ~solos; ama: ear & solos; nell dex: charts ^ ear
        ear > listens; nell ama: listens > solos | time; nell dex: time > anchors & counts
        anchors | writes > share; ama: share > drinks""",
        "share.nell",
    ),
    "hen-house-01": verdict(
        """brown.gold; speck: ~brown & thin; gold speck: high ^ low; hen & low > pecked
        gold speck: brown > ~pecked; hen & high > first; gold: thin > ~first; gold speck: hen""",
        "thin.gold",
    ),
    "pizza-kitchen-01": verdict(
        """vito: hand & ~stone; carm: ~hand & stone & splits & ~changes; vito carm: hand > thin
        thin > wood ^ stone; vito carm: wood & splits > smoke; smoke > changes""",
        "changes.vito",
    ),
    "knights-tourney-01": verdict(
        """bors: red & hill; isaut: ~red & river; red > king | duke; bors isaut: duke > river; bors: river ^ hill
        king > ~pays; bors isaut: ~pays > first""",
        "first.bors",
    ),
    "code-reviewers-01": verdict(
        """tar sun: tests; ~fridays.tar; tar sun: tests ^ pairs > fridays; sun: ~pairs & overworked; pairs > shares
        fridays > pager; tar sun: shares > ~neck & ~overworked; tar: neck | holidays; milo: holidays & ~tests""",
        "pager.sun > ~holidays.tar",
    ),
    "snow-sculptors-01": verdict(
        """packs.aino; birk: ~packs & ~saw; aino birk: packs > stands; aino birk: saw ^ spoon; spoon > detail
        detail & stands > final""",
        "final.birk",
    ),
    "flower-shop-01": verdict(
        """lei: peonies & ~lilies; hugo: lilies & ~gloves; lei hugo: wedding > lilies | roses; peonies > wedding
        roses > strips & gloves; lei hugo: gloves ^ scratched; hugo: scratched > ~peonies""",
        "scratched.lei ^ scratched.hugo",
    ),
    "yoga-retreat-01": follows(
        """ann: dawn & naps; ~dawn.bodhi; ann bodhi: dawn > walk; walk | meditates > rested
        ann bodhi: meditates ^ naps; rested > books""",
        "books.bodhi",
    ),
    "treasure-hunters-01": verdict(
        """quill: detector & ~nails; map.sabra; thorne: ~detector & nails; detector | map > searches
        quill sabra thorne: searches > coins | nails; coins > tells; sabra quill: tells ^ quiet
        thorne: quiet > ~map""",
        "~quiet.quill & ~quiet.sabra",
    ),
    "woodland-otters-01": verdict(
        """rip: playful & ~muddy; sedge: ~playful & muddy; rip sedge: playful > slides | juggles; slides > muddy
        rip sedge: juggles ^ hides; photo | hides""",
        "photo.rip",
    ),
    "print-room-01": verdict(
        """esme: lino & ~acid; fab: copper & shop; copper > acid; esme fab: copper ^ hand
        esme fab: lino & hand > small; esme fab: shop > ~small; rent > shop""",
        "rent.esme | hand.fab",
    ),
    "skate-park-01": verdict(
        """helmet.jax; ~helmet.koa; bowl > helmet; jax koa: bowl ^ rails; jax koa: rails > waxes; waxes > candle
        koa: candle > lends""",
        "~candle.jax",
    ),
    "chocolate-makers-01": verdict(
        """ode: hand & ~machine & choc; pas: ~hand & bars & choc & abroad; ode pas: hand > slab
        choc & slab > truffles | bars; ode pas: bars > machine; truffles > cream
        ode pas: cream > early & ~abroad""",
        "?x choc & early & ~machine",
    ),
    "quiz-night-01": verdict(
        """har: capitals & ~football; idris: football & ~geo; har idris: capitals | flags > geo; geo > pen ^ joker
        har idris: joker > football; pen > ~bar""",
        "bar.har | flags.idris",
    ),
    "sheepdog-trial-02": verdict(
        """tess: far & ~puppy; cap: ~far & singles; gyp: puppy & ~partner; dog & far > stamina
        tess cap: stamina > doubles ^ singles; puppy > ~singles; tess gyp: doubles > partner; tess cap gyp: dog""",
        "tess: stamina > partner",
    ),
    "lantern-parade-01": verdict(
        """mir: folds & ~willow; nico: willow & ~children; large > willow; mir nico: large | small
        mir nico: folds & small > children; children > ~flame; mir: flame | battery""",
        "battery.mir",
    ),
    "dragon-school-02": verdict(
        """cinder: passed & ~holds; ash: ~passed & holds; cinder ash: passed > delivers | patrols; delivers > holds
        cinder ash: patrols ^ naps; patrols > passed""",
        "naps.cinder = naps.ash",
    ),
}
