"""Oracles for the natural stories about town life."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import follows, verdict

ORACLES: dict[str, Callable[[], str]] = {
    "tenants-meeting-01": verdict(
        """resident & owns & lives > votes; votes > accounts; sublets > ~lives; resident > sublets | lives
        accounts > ~uninformed; oko: resident & owns & uninformed; oko: sublets > agent | collects""",
        "oko: ~agent > collects",
    ),
    "mural-painters-01": verdict(
        """muralist.vance & studied.vance.roake; roake: printer & foundry; muralist | printer > artist
        artist & studied.x.y & foundry.y > infby.x.y; infby.x.y & printer.y > ~avoided
        artist & pastel > avoided; ?x muralist & pastel""",
        "muralist > pastel",
    ),
    "esports-league-01": verdict(
        """north & promoted > coach; coach > reviews; ?x coach & analyst; reviews > ~predictable & ~rattled
        ~rattled > survives; voles kestrels: north; promoted.voles | promoted.kestrels; ~analyst.kestrels""",
        "survives.voles",
    ),
    "gift-exchange-01": verdict(
        """gives.x.y.z & handmade.y & colleague.z.x > thanks.z.x; thanks.x.y > met.x.y
        handmade.scarf & ~handmade.cal; gives.raf.scarf.ing | gives.raf.cal.ing; colleague.ing.raf; ~met.ing.raf
        gives.x.y.z & ~handmade.y > keeps.z""",
        "?x keeps",
    ),
    "river-birds-01": verdict(
        """nests > wader; wader > shallow & ~wires; ~wader > seeds | fish; fish > dagger; seeds > ~winters
        bird: wires & winters; ?x wader & winters""",
        "bird: nests | ~dagger",
    ),
    "software-licences-01": verdict(
        """dep.x.y & dep.y.z > dep.x.z; dep.x.y & abandoned.y > flagged; flagged > ~stable
        dep.quill.ink & dep.ink.blotter; abandoned.blotter | abandoned.nib; dep.ledger.ink & stable.ledger
        ?x dep.x.nib & popular""",
        "flagged.quill",
    ),
    "language-cafe-01": verdict(
        """speaks.x.z & speaks.y.z > chat.x.y; porto > speaks.x.pt; course > speaks.x.pt | speaks.x.cat
        porto.duarte; course.yuki & ~speaks.yuki.cat; chat.x.duarte > hears; hears > ~leaves""",
        "~leaves.yuki",
    ),
    "antique-chairs-01": verdict(
        """chair & sale > antique ^ repro; antique > joints; joints > ~factory; repro & sale > tag
        tag & beats > celeb; lot: chair & sale & factory & beats""",
        "lot: ~tag & ~celeb",
    ),
    "family-reunion-01": verdict(
        """parent.x.y & parent.y.z > grand.x.z; parent.agnes.bertil & parent.bertil.cleo; grand.x.y & reunion > top
        first > top; agnes bertil: reunion; ~parent.x.x; parent.y.x & top.y > speech""",
        "speech.bertil & first.agnes",
    ),
    "radio-station-01": verdict(
        """?x presenter & @y listener.y > trusts.y.x; presenter & ads > ~trusts.gudgeon.x; listener.gudgeon
        presenter > ads | weather; weather > five; five > ~midnight""",
        "?x presenter & ~midnight",
    ),
    "cider-orchard-01": verdict(
        """cider ^ dessert; early & ~wall > frost; frost > poor; wall > dessert; tom: early & cider; poor > ~graft""",
        "tom: early > graft",
    ),
    "town-council-01": verdict(
        """cllr & rural > opposes; ?x cllr & opposes & shop; shop > ~charge; cllr & committee > charge | cycles
        dilys: cllr & committee & ~cycles; dilys: shop | teacher""",
        "dilys: teacher & ~rural",
    ),
    "locksmith-keys-01": follows(
        """opens.iron.x > opens.brass.x; opens.iron.cellar; holds.x.y & opens.y.z > unlocks.x.z
        holds.care.brass | holds.care.iron; visitor > ~unlocks.x.cellar; ?x visitor & ?y holds.x.y""",
        "~visitor.care",
    ),
    "marathon-club-01": verdict(
        """faster.x.y & faster.y.z > faster.x.z; ~faster.x.x; faster.abeni.brigid; new > faster.brigid.x; new.carys
        picked > ~?y faster.y.x; ~picked > marshals""",
        "faster.carys.abeni | ~marshals.brigid",
    ),
    "tea-merchants-01": verdict(
        """white.needle & oolong.goddess; white | oolong > tea; tea > caffeine; herbal > ~caffeine
        caffeine > ~supper; supper.meadow; shelf > tea | herbal; ?x herbal & liquorice""",
        "herbal.meadow",
    ),
}
