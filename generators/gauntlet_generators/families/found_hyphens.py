"""Line-end hyphens that a reader settles by knowing the language, after faults seen in real documents."""

import re

from gauntlet_generators.choices import Choices
from gauntlet_generators.families import family
from gauntlet_generators.families.looks import paragraphs
from gauntlet_generators.fonts import text_width
from gauntlet_generators.language import Writer
from gauntlet_generators.scene import SOFT_HYPHEN, Block, Frame, Paragraph, Scene, Section, Style
from gauntlet_generators.sheet import Face, Font

FONT = Font(Face.EMBEDDED_SERIF, 10)
MARGIN = 40

_CUT_WORD = re.compile(r"\S+ ?\|\S+")

# One paragraph a line. It breaks at "|", after a hyphen of its own or one that the typesetter adds at "~".
# Each broken word has one right spelling.
SAMPLES = {
    "compounds": """
        The crew of the old lightship numbered twenty-|one in winter and fewer in summer.
        The lamp was tended for years by a self-|taught mechanic from the mainland.
        Nobody on board had any faith in the so-|called improvements.
        The foghorn is driven by a pair of Zorv-|type compressors.
        The keepers could swim, and all were well-|to-do by the standards of the island.
    """,
    "syllables": """
        The floor of the cabin is covered by a car~|pet that was once red.
        The owner is said to have made his for~|tune, and lost it, in a single season.
        The brass alone must be worth a thous~|and pounds or more.
        Every visitor is struck by the sheer defective~|ness of the plumbing.
        It would take the yard a whole year to re~|tool for such work.
        Of all the ships in the fleet she was the lag~|gard by a full day.
    """,
    "names": """
        The supply boat calls once a week from Wal~|verton if the sea allows.
        Her master was born in a cottage at Ulv~|stone and has never left the coast.
        The mate comes from a farm outside Braxel~|ton and is seasick still.
        The cook learned his trade at the Zornhav~|ener Hotel.
    """,
    "abbreviations": """
        The harbour office has moved to an IPv6-|only network.
        Visiting yachts now pay through a SIM-|locked terminal on the quay.
        The fishermen have always been mildly anti-|EU in their views.
        The cable was laid by a joint venture, the US-|Icelandic Company.
        Each key is made on the office computer by ssh-|keygen and never leaves it.
        The nightly copy goes out by way of rsync-|ssl to the mainland.
        The spare charts are kept on a single CD-|ROM in the drawer.
        The link to the mainland runs over a PPPoE-|only line.
        The sample of bilge water held a trace of o-|xylyl bromide.
        The other tank was full of (chloromethyl)-|2-oxirane and had to be drained.
    """,
    "shown-whole": """
        The plotter will not start without its boot~|loader, and the bootloader is lost.
        The saddler has been asked to come and re-|cover the seats (“re-cover”, he insists).
        The club has had to ask its pilot to re-|sign, under a re-sign-or-leave rule.
        The office computer has always run Free~|BSD, since FreeBSD is what the clerk knows.
        The log is written up in the ship's own day~|file; the word “Dayfile” is on its spine.
    """,
    "bound": """
        The tide tables are kept in the folder /srv/|tides on the office computer.
        The lightship was laid up in the years 1939–|1945 and then refitted.
        The keeper had only one complaint to make –|the tea was always damp.
        He gave the height of the mast in feet /|metres, as the form required.
    """,
    "two-languages": """
        The log of the ferry is kept in English, and so is the list of the crew that goes with it.
        De tijden van de boot staan niet in het rooster maar in de haven~|krant op de kade.
    """,
    "suspended": """
        The quay can be used by either a steam- |or a diesel-driven crane.
        The old slipway was neither weather- |nor rot-proof.
    """,
    "german": """
        Die Schlüssel liegen seit Jahren in der Hafen~|meisterei und nicht mehr im Turm.
        Das Schiff fuhr wegen eines langen wetter~|bedingten Aufenthalts erst am Abend.
        Der Wärter prüft jeden Morgen den Tank~|stand mit einem Stab.
        Auf dem Rechner läuft noch der alte debian-|installer von damals.
        Am Tor hängt eine Tafel mit den Ein- |und Ausfahrten der Woche.
        Die Fähre kommt entweder am Vor- |oder am Nachmittag.
        Die Gebühr ist bei jeder einzelnen An- |bzw. Abreise zu zahlen.
        Der Plan gilt für den gesamten Güter- |sowie Personenverkehr.
    """,
    "french": """
        Le nouveau bac est de loin le plus confor~|table de la flotte.
        Le capitaine a laissé dans la cabine son porte~|feuille et ses clés.
        Les marins ont droit à une visite pré- |et postopératoire.
        Le port est une affaire de gestion micro- |ou macroéconomique.
        Le gardien du phare a plus de quatre-|vingts ans.
    """,
    "russian": """
        Расписание на неделю хранит старый web-|сервер в конторе порта.
        Связь с берегом идёт через один прокси-|server на маяке.
        На острове давно нет ни одной теле- |и радиостанции.
        В рубке нельзя вести никакую аудио- |или видеозапись.
        В трюме с весны стоит без дела новый гидро~|мотор для помпы.
    """,
    "dutch": """
        De tijden van de boot staan in de nieuwe haven~|krant die op de kade ligt.
        Het is niet ver van de steiger naar het loods~|kantoor op de dijk.
    """,
    "spanish": "El barco nuevo es por ahora el más confor~|table de los que van a las islas.",
    "italian": "Il comune ha deciso che bisogna trasfor~|mare il faro della baia in un museo.",
    "portuguese": "O faroleiro da ilha vive com um jovem estu~|dante que não tem medo do mar.",
    "polish": "Na maszcie promu wisi stara flaga biało~|-czerwona z herbem miasta.",
}
UNBROKEN = """
    The saddler has promised to come and re-|cover the seats in the saloon.
    The plotter has to be started from the grub-|uboot menu every morning.
"""


@family(
    "hyphens/known-word",
    about="The line ends in a hyphen or a dash, and anyone who knows the language knows what it means.",
    factors={"words": tuple(SAMPLES)},
    cases=1,
)
def known_word(choices: Choices, words: str) -> Scene:
    return _scene(SAMPLES[words], [])


@family(
    "hyphens/habit",
    about="In a long text that breaks no words, a hyphen at a line's end is the author's. In any other it need not be.",
    factors={"text": ("long-unbroken", "short-unbroken", "long-hyphenated")},
    cases=1,
)
def habit(choices: Choices, text: str) -> Scene:
    around = paragraphs(Writer(choices), 3 if text == "short-unbroken" else 8, 7, 7)
    sample = UNBROKEN if text == "long-unbroken" else SAMPLES["syllables"].strip().splitlines()[0]
    return _scene(sample, around, hyphenate=text == "long-hyphenated")


def _scene(sample: str, around: list[Block], hyphenate: bool = False) -> Scene:
    """The column is just wide enough for the longest line that is broken by hand."""
    lines = [line.strip() for line in sample.strip().splitlines()]
    measure = max(text_width(line.partition("|")[0].replace("~", "-"), FONT) for line in lines) + FONT.size / 2
    blocks = [Paragraph(line.replace("~", SOFT_HYPHEN).replace("|", "\n")) for line in lines]
    cut_words = (word for line in lines for word in _CUT_WORD.findall(line) if word[1] != "|")
    known = tuple(word.replace("~", "").replace("|", "") for word in cut_words)
    frame = Frame(round(measure) + 2 * MARGIN, 595, MARGIN)
    return Scene((Section((*around, *blocks)),), Style(FONT, hyphenate=hyphenate), frame, known)
