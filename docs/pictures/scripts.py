"""Draws a card in each script for fonts.md. The texts are model-translated from the first."""

from table import designs, lay_out

from tests.support import Printed, write

SAMPLES = {
    "en": ("Dragon’s fire", "Draw **2 cards** (at most 5 in hand), then gain 3 {coin} and discard a card."),
    "el": ("Φωτιά δράκου", "Τράβηξε **2 κάρτες** (έως 5 στο χέρι), μετά πάρε 3 {coin} και πέταξε μία κάρτα."),
    "ru": ("Огонь дракона", "Возьмите **2 карты** (не больше 5 в руке), получите 3 {coin} и сбросьте карту."),
    "ar": ("نار التنّين", "اسحب **بطاقتين** (5 في يدك على الأكثر)، ثم اربح 3 {coin} وتخلَّص من بطاقة."),
    "he": ("אש הדרקון", "שלפו **2 קלפים** (עד 5 ביד), ואז קבלו 3 {coin} והשליכו קלף."),
    "hi": ("ड्रैगन की अग्नि", "**2 पत्ते** खींचिए (हाथ में अधिकतम 5), फिर 3 {coin} प्राप्त कीजिए और एक पत्ता फेंकिए।"),
    "th": ("ไฟมังกร", "จั่ว**การ์ดสองใบ** (ถือได้ไม่เกิน 5 ใบ) จากนั้นรับ 3 {coin} แล้วทิ้งการ์ดหนึ่งใบจากมือของคุณ"),
    "ja": ("竜の炎", "カードを**2枚**引く（手札は5枚まで）。その後、3{coin}を得て、カードを1枚捨てる。"),
    "zh": ("龙之火", "抽**两张牌**（手牌至多5张），然后获得3{coin}，并弃掉一张牌。"),
    "ko": ("용의 불꽃", "**카드 2장**을 뽑습니다(손에 최대 5장). 그다음 3 {coin}을 얻고 카드 1장을 버립니다."),
}


def card(folder, language, name, text):
    game = f'format = 1\ntitle = "Scripts"\nlanguage = "{language}"\n[[decks.main.cards]]\n'
    write(folder, {"game.toml": game + f'name = "{name}"\ntext = "{text}"\ncost = 3\nicon = "dragon"\n'})
    return designs(Printed(folder, folder / "out", marks="none"))[0]


def pictures(folder):
    """The last three cards need a CJK font on the machine."""
    cards = [card(folder / language, language, *sample) for language, sample in SAMPLES.items()]
    lay_out("scripts", cards[:5], cards[5:])
