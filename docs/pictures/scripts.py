"""A card in each script in, the picture of fonts.md out. The texts are model-translated from the first."""

import json
from pathlib import Path

import pypdfium2 as pdfium
from PIL import Image

import generator

HERE = Path(__file__).parent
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
    folder.mkdir(parents=True)
    game = f'format = 1\ntitle = "Scripts"\nlanguage = "{language}"\n[[decks.main.cards]]\n'
    (folder / "game.toml").write_text(game + f'name = "{name}"\ntext = "{text}"\ncost = 3\nicon = "dragon"\n', "utf-8")
    generator.build(folder, folder / "out", generator.Options(paper="a4"))
    piece = json.loads((folder / "out/manifest.json").read_text("utf-8"))["pieces"][0]
    page = pdfium.PdfDocument((folder / "out/cards.pdf").read_bytes())[0]
    x, y, width, height = (length * 8 for length in piece["box"])
    return page.render(scale=8 * 25.4 / 72).to_pil().convert("RGB").crop((x, y, x + width, y + height))


def pictures(folder):
    """The last three cards need a CJK font on the machine."""
    width, height, gap = 250, 350, 14
    table = Image.new("RGB", (5 * (width + gap) + gap, 2 * (height + gap) + gap), "#e9e4da")
    for number, (language, sample) in enumerate(SAMPLES.items()):
        picture = card(folder / language, language, *sample).resize((width, height), Image.Resampling.LANCZOS)
        table.paste(picture, (gap + number % 5 * (width + gap), gap + number // 5 * (height + gap)))
    table.save(HERE / "scripts.jpg", quality=76, optimize=True)
