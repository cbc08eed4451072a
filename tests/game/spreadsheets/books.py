"""Small workbooks for tests."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font


def xlsx(*rows, change=None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Cards"
    for row in rows:
        book.active.append(row)
    if change:
        change(book.active)
    book.save(file)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def cell(text, keys='office:value-type="string"'):
    return f"<table:table-cell {keys}><text:p>{text}</text:p></table:table-cell>"


def row(*cells, times=1):
    return f'<table:table-row table:number-rows-repeated="{times}">{"".join(cells)}</table:table-row>'


def ods(*rows, styles=""):
    names = {"office": "office", "table": "table", "text": "text", "style": "style", "draw": "drawing"}
    spaces = " ".join(f'xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for it, name in names.items())
    table = f'{styles}<table:table table:name="Cards">{"".join(rows)}</table:table>'
    return zipped({"content.xml": f"<office:document-content {spaces}>{table}</office:document-content>"})


_XLSX_FONTS = {"b": {"b": True}, "i": {"i": True}, "s": {"strike": True}, "u": {"u": "single"}}
_XLSX_FONTS |= {"^": {"vertAlign": "superscript"}, "_": {"vertAlign": "subscript"}, "c": {"color": "FFFF0000"}}
_ODS_FONTS = {"b": 'font-weight="bold"', "i": 'font-style="italic"', "s": 'text-line-through-type="single"'}
_ODS_FONTS |= {"u": 'text-underline-style="solid"', "c": 'color="#ff0000"'}
_ODS_FONTS |= {"^": 'text-position="super 58%"', "_": 'text-position="sub 58%"'}


def formatted_book(suffix, *rows):
    """A cell is a value, a (formats, text) pair, or a list of texts and such pairs. "bi" is bold and italic."""
    return {"xlsx": _formatted_xlsx, "ods": _formatted_ods}[suffix](rows)


def _formatted_xlsx(rows):
    def keys(formats):
        return {key: value for letter in formats for key, value in _XLSX_FONTS[letter].items()}

    def fill(sheet):
        for line, cells in enumerate(rows, 1):
            for column, value in enumerate(cells, 1):
                target = sheet.cell(line, column)
                if isinstance(value, tuple):
                    target.font, value = Font(**keys(value[0])), value[1]
                elif isinstance(value, list):
                    runs = (it if isinstance(it, str) else TextBlock(InlineFont(**keys(it[0])), it[1]) for it in value)
                    value = CellRichText(*runs)
                target.value = value
                if isinstance(value, str):
                    target.data_type = "s"

    return xlsx(change=fill)


def _formatted_ods(rows):
    used = set()

    def text(part):
        if isinstance(part, tuple):
            used.add(part[0])
            return f'<text:span text:style-name="{part[0]}">{text(part[1])}</text:span>'
        return escape(str(part)).replace("\n", "<text:line-break/>")

    def written(value):
        if isinstance(value, tuple):
            used.add(value[0])
            return cell(text(value[1]), f'office:value-type="string" table:style-name="{value[0]}"')
        return cell("".join(map(text, value if isinstance(value, list) else [value])))

    body = [row(*map(written, cells)) for cells in rows]
    style = '<style:style style:name="{}"><style:text-properties {}/></style:style>'
    return ods(*body, styles="".join(style.format(it, " ".join(map(_ODS_FONTS.get, it))) for it in sorted(used)))
