"""Oracles for the short rule stories about crafts and animals."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import verdict

ORACLES: dict[str, Callable[[], str]] = {
    "pottery-wheel-01": verdict(
        """ansel: centres & ~rushes; briony ansel: centres > even; ansel briony: rushes ^ trims; ~trims.briony
        even & trims > sturdy; ansel: sturdy > sells | teaches; ~teaches.ansel""",
        "sells.ansel",
    ),
    "sheepdog-trial-01": verdict(
        """obeys.fly; ~obeys.moss; fly moss: obeys > distance; fly moss: distance ^ scatters; fly: barks > scatters
        fly: barks | pens; fly: pens > ~home; barks.moss""",
        "home.fly",
    ),
    "latte-art-01": verdict(
        """weighs.kenji; barista & weighs > shots; steams.paloma; kenji paloma: shots & steams > pours
        kenji paloma: barista & (pours ^ till); ~till.paloma; pours > tips""",
        "tips.kenji",
    ),
    "dragon-school-01": verdict(
        """hoards.ember; ~hoards.soot; ember soot: fire ^ frost; frost > cellar; ember soot: hoards > ~cellar
        fire > stove | scorches; ~scorches.ember; scorches.soot""",
        "stove.ember",
    ),
    "village-forge-01": verdict(
        """~shoes.dagny; dagny ruaridh: hinges ^ bells > shoes; dagny ruaridh: hinges; bells > crucible & striker
        ~crucible.ruaridh; dagny: striker ^ alone; dagny ruaridh: short > alone; left.ruaridh""",
        "short.dagny",
    ),
    "kitchen-robots-01": verdict(
        """charged.seven; ~charged.nine; charged > chops | stirs; seven nine: chops > wipes; seven: stirs > guard
        guard.nine; wipes | guard > passes; seven: passes ^ recalled""",
        "seven: guard & ~recalled",
    ),
    "bonsai-bench-01": verdict(
        """hana: wires & ~over; over.otto; repots > over ^ prunes; hana otto: wires > repots
        hana otto: prunes > shears & notes; ~notes.otto; hana: junipers ^ maples; notes > ~maples""",
        "hana: shears > junipers",
    ),
    "street-buskers-01": verdict(
        """permit.ilka; ~permit.joss; accordion.pim; amp > permit; joss ilka: amp | accordion
        joss pim: accordion > fountain; joss: fountain ^ arcade; dry > arcade""",
        "dry.joss",
    ),
    "quilting-bee-01": verdict(
        """scraps.maud; scraps | remnants > patch; ~patch.edie; maud edie: hand > thimble; thimble.maud
        maud edie: hand ^ treadle; ~thimble.edie; patch & treadle > finishes""",
        "finishes.maud",
    ),
    "wizard-apprentice-01": verdict(
        """~runes.corwin; runes.tamsin; corwin: runes ^ brews; corwin tamsin: brews > herbs & cauldron
        apprentice & cauldron > singed; corwin tamsin: apprentice; corwin: tower > ~singed; tower.tamsin
        corwin: tower | sweeps""",
        "corwin: sweeps & herbs",
    ),
    "bike-couriers-01": verdict(
        """knows.zadie; ~knows.lucho; zadie lucho: knows > avoids | early; avoids > early
        zadie lucho: early ^ loses; cargo.zadie; zadie: cargo & ~loses > tyres; tyres.lucho""",
        "zadie: tyres ^ early",
    ),
    "alpaca-farm-01": verdict(
        """halter.biscuit; ~halter.clover; hums.nutmeg; halter > walks; biscuit clover: walks > meets
        biscuit clover: meets ^ paddock; spits > paddock; nutmeg: hums > ~spits""",
        "paddock.clover",
    ),
    "crossword-setters-01": verdict(
        """priya: anagrams & ~obscure; obscure.walt; priya walt: saturday > obscure | theme
        anagrams > saturday | monday; priya walt: ~monday; theme > fans; priya: fans ^ complaints
        complaints.walt; walt: complaints > ~anagrams""",
        "~complaints.priya",
    ),
    "ice-rink-01": verdict(
        """sharpens.sanna; ~sharpens.teo; sanna teo: sharpens > edge; axel > edge & dawn; ~dawn.sanna; dawn.teo
        sanna: axel ^ chorus; chorus > silver; silver > ~solo""",
        "sanna: solo | ~edge",
    ),
    "jam-makers-01": verdict(
        """damsons.greta; quinces.ivo; greta ivo: damsons > jam ^ gin; jam > jars; gin > bottles; ~bottles.ivo
        greta: jars | bottles > pantry; ivo: pantry > show; ~quinces.greta""",
        "show.greta",
    ),
}
