"""Oracles for the natural stories about country and social life."""

from collections.abc import Callable

from tests.seed_oracles.stories_logic import verdict

ORACLES: dict[str, Callable[[], str]] = {
    "remote-workers-01": verdict(
        """emp & home > allowance; emp & allowance > photo | workshop; workshop & serious > ~sofa
        workshop > serious; privacy > ~photo; emp & ~home > locker; ?x emp & locker & cycles
        jo: emp & sofa & privacy; jo: cycles > ~allowance & ~parking""",
        "jo: locker > home",
    ),
    "canal-villages-01": verdict(
        """up.x.y = down.y.x; down.x.y & tannery.y > ~river; ~river > well | carter
        up.ashby.brill & down.cotter.ashby; tannery.ashby; carter > ~brewery; brewery.brill | brewery.cotter""",
        "?x well & brewery",
    ),
    "vinyl-collectors-01": verdict(
        """album.paper & rec.wrens.paper & dundee.wrens; album & rec.y.x & dundee.y > tayside | cassette
        album & cassette > ~stocked; tayside > heavy; album & heavy & stocked > buys; buys > ~scratched
        ?x album & rec.wrens.x & stocked""",
        "buys.paper",
    ),
    "dog-walkers-01": verdict(
        """walks.x.y & dog.y & pulls.y > sore; husky | beagle > dog; husky | beagle & ~class > pulls
        dog & his > husky | beagle; dog & his > ~class; ?x dog & his & walks.sao.x; sore & swims > massage
        ~massage.sao""",
        "swims.sao",
    ),
    "spy-ring-01": verdict(
        """~rep.x.x; ~is.x.rook > ?y rep.x.y; ~rep.rook.x; rep.x.rook > cipher; cipher > ~rep.x.finch
        rep.heron.finch; ~rep.finch.heron & ~rep.finch.linnet""",
        "cipher.linnet",
        unnamed=0,
    ),
    "wine-cellar-01": verdict(
        """cellar > red | white | rose; rose > ~kept; white & kept > sweet; red & dao > decanted; fish > ~sweet
        quinta: cellar & dao & kept & fish; ?x decanted & ~red""",
        "decanted.quinta",
    ),
    "translators-prize-01": verdict(
        """novel.y & tr.x.y.z.w > reads.x.z & writes.x.w; novel.ninth & tr.bea.ninth.hu.gl
        reads.x.hu > grew | school; grew > ~eligible; school & writes.x.gl > vigo; eligible.bea
        ?x vigo & ~poetry""",
        "vigo > ~eligible",
        unnamed=1,
    ),
    "heat-pumps-01": verdict(
        """lane > gas ^ pump; pump & insulated > green; old & insulated > refurb; refurb > windows
        nine: lane & old & ~gas & windows; ?x green & solar""",
        "green.nine",
    ),
    "board-game-cafe-01": verdict(
        """?y cafe.y & @x regular > played.x.y; played.x.y > knows.x.y; knows.x.y & cafe.y & ~banned > may
        banned > overturned; oda kit: ~overturned; regular.oda & ~regular.kit; may > ~payroll""",
        "~payroll.oda",
    ),
    "driving-school-01": verdict(
        """learner & book > seventeen & theory; theory > knows; learner & ~book > track; track > bib
        tegan bron: learner; ~seventeen.tegan & seventeen.bron; ~bib.bron""",
        "~bib.tegan | ~knows.bron",
    ),
    "sculpture-park-01": verdict(
        """sculpture & park > bronze | stone; sculpture & bronze & out & ~waxed > green; sculpture & stone > ~waxed
        ?x sculpture & green & loved; loved > postcard; hare: sculpture & park & out & ~green
        hare: ~(postcard & stone)""",
        "waxed.hare",
    ),
    "dinner-introductions-01": verdict(
        """intro.x.y.z & guest.y & guest.z > acq.y.z & acq.z.y; poet & banker.y > intro.host.x.y
        poet | banker > guest; banker & acq.x.y & poet.y > asked; asked & enjoys > generous
        thrale: banker & enjoys; ?x poet""",
        "generous.thrale",
    ),
    "herb-garden-01": verdict(
        """garden > annual | perennial; ~(annual & perennial); annual > sown; sown > ~woody
        perennial & ~frost > indoors; waters > indoors; verb: garden & woody; verb: ~frost | waters
        indoors > pot""",
        "verb: (perennial & ~pot) ^ annual",
    ),
    "photo-contest-01": verdict(
        """judge > ?y entry.y & likes.x.y; judge & entry.y & retouched.y > ~likes.x.y
        entry & (@y judge.y > likes.y.x) > rosette; entry = is.x.fog | is.x.herons | is.x.market
        retouched.herons; ach bose: judge; entry & ~retouched > likes.ach.x; ~retouched.fog""",
        "rosette.fog",
    ),
    "cheese-dairy-02": verdict(
        """supplies > inspected; inspected & goats > must; borders.x.y & ~fenced.y > complains
        borders.x.y > borders.y.x; high: supplies & (goats | ewes); borders.low.high; ~fenced.low; must > fenced""",
        "complains.high & complains.low",
    ),
}
