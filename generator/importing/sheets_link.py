"""Downloads a spreadsheet from a Google Sheets link. No other host can be reached through this module."""

import re
import time
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import parse_qs, urlencode

from generator import limits
from generator.problems import Refusal, error, quote, shortened
from generator.version import VERSION

if TYPE_CHECKING:
    import httpx

FORMATS = ("csv", "tsv", "xlsx", "ods")

_LINK = re.compile(
    r"(?:https?://)?(?i:docs\.google\.com)(?:/a/[\w.-]+)?/spreadsheets(?:/u/\d+)?"
    r"/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/[^?#\s]*)?(?:\?(?P<query>[^#\s]*))?(?:#(?P<fragment>\S*))?",
    re.ASCII,
)
_GOOGLE_HOST = re.compile(r"(?:[a-z0-9-]+\.)+(?:google|googleusercontent)\.com")
_MOST_REDIRECTS = 5
_SILENT_SECONDS = 20
_TOTAL_SECONDS = 120
_SHARE_IT = 'in Google Sheets choose Share, and set General access to "Anyone with the link"'


class SheetsLink(NamedTuple):
    """The parts of a link that choose a sheet. The address that is fetched is made from these alone."""

    id: str
    published: bool
    tab: str | None
    resource_key: str | None

    def download_url(self, file_format: str) -> str:
        """A workbook has every tab, and a CSV or TSV file only the link's."""
        query = {"output" if self.published else "format": file_format}
        if self.tab and file_format in ("csv", "tsv"):
            query |= {"gid": self.tab} | ({"single": "true"} if self.published else {})
        if self.resource_key:
            query["resourcekey"] = self.resource_key
        path = f"e/{self.id}/pub" if self.published else f"{self.id}/export"
        return f"https://docs.google.com/spreadsheets/d/{path}?{urlencode(query)}"


def is_link(source: str) -> bool:
    """Whether this is a web address of any kind, and not a file's name."""
    return bool(re.match(r"\s*(?:https?://|docs\.google\.com/)", source, re.IGNORECASE))


def parse_link(text: str) -> SheetsLink:
    match = _LINK.fullmatch(text.strip())
    if not match:
        hint = "open the sheet and copy its address, which starts with https://docs.google.com/spreadsheets/d/"
        raise Refusal(error("bad-link", f"{quote(text, 100)} is not a Google Sheets link", hint=hint))
    keys = {key: values[0] for part in ("query", "fragment") for key, values in parse_qs(match[part] or "").items()}
    if not re.fullmatch(r"[0-9]*", keys.get("gid", "")):
        message = f"the link's tab, gid={quote(keys['gid'])}, is not a number"
        raise Refusal(error("bad-link", message, hint="open the tab, and copy its address again"))
    return SheetsLink(match["id"], bool(match["published"]), keys.get("gid"), keys.get("resourcekey"))


def download_sheet(link: SheetsLink, file_format: str) -> bytes:
    import httpx

    deadline = time.monotonic() + _TOTAL_SECONDS
    # Uncompressed, a reply can be held to the size limit as it arrives.
    headers = {"User-Agent": f"printplay/{VERSION}", "Accept-Encoding": "identity"}
    try:
        with httpx.Client(timeout=_SILENT_SECONDS, headers=headers) as client:
            url = httpx.URL(link.download_url(file_format))
            for _ in range(_MOST_REDIRECTS + 1):
                with client.stream("GET", url) as reply:
                    if not reply.next_request:
                        return _read_reply(reply, deadline)
                    url = _checked_redirect(reply.next_request.url)
    except httpx.TimeoutException:
        raise _failure("Google did not answer in time", "check your connection, and try again") from None
    except (httpx.ConnectError, httpx.ProxyError) as fault:
        raise _failure(
            f"cannot reach Google ({shortened(fault, 100)})", "check your connection, and try again"
        ) from None
    except (httpx.HTTPError, httpx.InvalidURL):
        raise _failure("the download was cut off", "try again") from None
    except (ImportError, OSError, ValueError) as fault:  # a proxy or certificate setting that httpx cannot use
        raise _failure(
            f"cannot set up the connection ({shortened(fault, 100)})", "check HTTPS_PROXY and SSL_CERT_FILE"
        ) from None
    raise _failure("Google kept redirecting the download", "open the link in a browser, to see whether it works")


def _failure(message: str, hint: str) -> Refusal:
    return Refusal(error("download-failed", message, hint=hint))


def _checked_redirect(url: "httpx.URL") -> "httpx.URL":
    if url.host == "accounts.google.com":
        raise _failure("the sheet is private: Google asks for a sign-in", _SHARE_IT)
    if url.scheme != "https" or url.port or url.userinfo or not _GOOGLE_HOST.fullmatch(url.host):
        place = quote(f"{url.scheme}://{url.netloc.decode()}")
        raise _failure(
            f"the download was redirected to {place}, which is not followed", "does this network need a sign-in?"
        )
    return url


def _read_reply(reply: "httpx.Response", deadline: float) -> bytes:
    if reply.status_code in (401, 403):
        raise _failure("the sheet is private, or its owner has turned off downloading", _SHARE_IT)
    if reply.status_code in (404, 410):
        raise _failure("there is no such sheet", "it may have been deleted; open it, and copy its address again")
    if reply.status_code == 400:
        raise _failure("the sheet has no such tab, or cannot be exported", "open the tab, and copy its address again")
    if reply.status_code != 200:
        raise _failure(f"Google answered with the status {reply.status_code}", "try again in a few minutes")
    data = bytearray()
    for chunk in reply.iter_bytes():
        data += chunk
        if len(data) > limits.SOURCE_BYTES:
            raise _failure(
                f"the sheet is larger than {limits.SOURCE_BYTES // 10**6} MB", "keep the cards in a smaller sheet"
            )
        if time.monotonic() > deadline:
            raise _failure(
                f"the download took more than {_TOTAL_SECONDS} seconds", "check your connection, and try again"
            )
    is_page = re.match(rb"(?:\xef\xbb\xbf)?\s*<(?:!doctype|html)", data[:500], re.IGNORECASE)
    if is_page or "html" in reply.headers.get("Content-Type", "").lower():
        raise _failure("Google sent a web page and not the sheet, which is probably private", _SHARE_IT)
    return bytes(data)
