"""config.toml: its keys, their defaults, and one-line messages for mistakes in it."""

import difflib
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

import tomlkit
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from tomlkit.exceptions import TOMLKitError
from yarl import URL

from house_assets.domain.errors import UsageError
from house_assets.domain.files import read_text, replacing
from house_assets.domain.records import RECORD_FIELDS
from house_assets.domain.selectors import parse_selector

DEMO = "demo"
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def _market_name(name: str) -> str:
    # The name becomes a folder on every system, and half of a partition key.
    if not re.fullmatch(r"\w[\w-]{0,59}", name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        raise ValueError("a market's name is up to 60 letters, digits, Chinese characters, - or _")
    if name.lower() == DEMO:
        raise ValueError("this name is kept for the invented market; choose another")
    return name


def _web_address(text: str) -> str:
    url = URL(text)
    if url.scheme not in {"http", "https"} or not url.host:
        raise ValueError("must be a whole address that starts with http:// or https://")
    if url.user or url.password:
        raise ValueError("must not hold a user name or password")
    return text


def _proxy_address(text: str) -> str:
    # The message never quotes the address, which may hold a password.
    with suppress(ValueError):
        url = URL(text)
        if url.scheme in {"http", "https"} and url.host and url.port and url.path_qs in {"", "/"}:
            return text
    raise ValueError("unsupported proxy; each must be like http://host:port, and SOCKS won't do")


def _site_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w-]{0,59}", name):
        raise ValueError("a site's name is up to 60 letters, digits, Chinese characters, - or _")
    return name


def _host(text: str) -> str:
    with suppress(ValueError):
        host = URL(text if "//" in text else f"//{text}").host or ""
        if re.fullmatch(r"[\w:-]+(\.[\w-]+)*", host):
            return host.removeprefix("www.")
    raise ValueError("should be a host's name, such as homes.example.com")


def _selector(text: str) -> str:
    parse_selector(text)
    return text


def _field_name(given: str) -> str:
    name, known = _plain(given), RECORD_FIELDS.keys() - {"portal", "url"}
    if name in {"url", "link"}:
        raise ValueError("give the listing's link as `link`, under [sites.NAME]")
    if name not in known:
        is_misplaced = name in SiteSettings.model_fields
        hint = _near(name, known) or f"; the fields are {', '.join(sorted(known))}"
        raise ValueError(_unknown_key(name) if is_misplaced else f"unknown field{hint}")
    return name


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


T = TypeVar("T")
Several = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
"""A list, or one item on its own."""
MarketName = Annotated[str, AfterValidator(_market_name)]
WebAddress = Annotated[str, AfterValidator(_web_address)]
Selector = Annotated[str, AfterValidator(_selector)]
Selectors = dict[Annotated[str, AfterValidator(_field_name)], Selector]


def _plain(key: str) -> str:
    return key.strip().lower().replace("-", "_")


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False
    )

    @model_validator(mode="before")
    @classmethod
    def _forgive_spelling(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        plain = {_plain(key): value for key, value in given.items()}
        if len(plain) < len(given):
            raise ValueError("a key is given twice, in different spellings")
        return plain


class CrawlSettings(Section):
    concurrency: int = Field(default=4, ge=1, le=200)
    requests_per_second: float = Field(default=1.0, ge=0)
    timeout_seconds: float = Field(default=30, gt=0)
    retries: int = Field(default=6, ge=0, le=20)
    max_response_mb: float = Field(default=20, gt=0)
    max_requests: int = Field(default=200_000, ge=1)
    user_agents: Several[Annotated[str, Field(pattern=r"^[ -~]+$")]] = ()
    proxies: Several[Annotated[str, AfterValidator(_proxy_address)]] = Field(default=(), repr=False)
    middlewares: Several[str] = ()


class MarketSettings(Section):
    url: Several[WebAddress] = ()
    portal: str | None = None
    details: bool = True
    details_max_age_days: int = Field(default=30, ge=0)
    details_budget: int | None = Field(default=None, ge=0)
    daily_hour: int = Field(default=1, ge=0, le=23)
    stale_after_days: int = Field(default=2, ge=0)
    obey_robots: bool = True
    cookies_file: Path | None = None
    min_unit_price_cny_per_sqm: float | None = Field(default=None, ge=0)
    max_unit_price_cny_per_sqm: float | None = Field(default=None, gt=0)

    @property
    def unit_price_band(self) -> tuple[float, float]:
        return self.min_unit_price_cny_per_sqm or 0, self.max_unit_price_cny_per_sqm or float("inf")

    @model_validator(mode="after")
    def _band_is_in_order(self) -> Self:
        low, high = self.unit_price_band
        if low >= high:
            raise ValueError("min_unit_price_cny_per_sqm must be below max_unit_price_cny_per_sqm")
        return self


class SiteSettings(Section):
    host: Several[Annotated[str, AfterValidator(_host)]] = ()
    cards: Selector
    fields: Selectors = Field(min_length=1)
    link: Selector | None = None
    next_page: Selector | None = None
    total: Selector | None = None
    no_results: Selector | None = None
    page_cap: int = Field(default=1_000, ge=1)
    detail_page: Selector | None = None
    detail_fields: Selectors = {}

    @model_validator(mode="after")
    def _details_can_be_reached(self) -> Self:
        if self.detail_fields and not self.link:
            raise ValueError("detail_fields needs `link`, the selector of each card's link")
        if "listing_id" in self.detail_fields:
            raise ValueError("listing_id is read on the card, so it belongs in fields")
        return self


class Settings(Section):
    crawl: CrawlSettings = CrawlSettings()
    markets: dict[MarketName, MarketSettings] = {}
    sites: dict[Annotated[str, AfterValidator(_site_name)], SiteSettings] = {}

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        for key, names in {"markets": list(self.markets), "sites": list(self.sites)}.items():
            for name in names:
                if twins := [one for one in names if one != name and one.lower() == name.lower()]:
                    raise ValueError(f"{key}.{name} and {key}.{twins[0]} differ only in case")
        return self


def load_settings(path: Path) -> Settings:
    return _validate(_read(path), path)


def add_market(
    path: Path, name: str, market: dict[str, object], check: Callable[[str, MarketSettings], object]
) -> None:
    """Append a market that `check` accepts, keeping the user's comments and layout."""
    document = _read(path)
    if name in _validate(document, path).markets:
        raise UsageError(f"{path} already has markets.{name}. Edit it there, or use another name.")
    section = next((key for key in document if _plain(key) == "markets"), "markets")
    document.setdefault(section, tomlkit.table(is_super_table=True))[name] = market
    check(name, _validate(document, path).markets[name.strip()])
    with replacing(path) as scratch:
        scratch.write_text(document.as_string(), encoding="utf-8")


def _read(path: Path) -> tomlkit.TOMLDocument:
    if not path.exists():
        return tomlkit.document()
    # Chinese input methods type full-width spaces, and web pages lend no-break ones.
    text = re.sub("[\u3000\xa0]", " ", "\n".join(read_text(path).splitlines()) + "\n")
    # TOML wants quotes around a Chinese name, which few would guess.
    chinese_name = r"(?mi)^(\s*\[(?:markets|sites)\.)([\w-]*[^\W\x00-\x7f][\w-]*)(?=[].])"
    text = re.sub(chinese_name, r'\1"\2"', text)
    try:
        return tomlkit.parse(text)
    except TOMLKitError as error:
        line = "".join(text.splitlines()[getattr(error, "line", 0) - 1 :][:1])
        key = re.match(r"\s*([\w.-]+)\s*[=:：＝]", line) if hasattr(error, "line") else None
        hint = " Write key = value, with text in straight quotes and true or false in lower case."
        raise UsageError(
            f"{path}: {key[1]}: {error}.{hint}" if key else f"{path}: {error}"
        ) from None


def _validate(document: tomlkit.TOMLDocument, path: Path) -> Settings:
    try:
        return Settings.model_validate(document.unwrap())
    except ValidationError as errors:
        # A misspelt key is also a missing one, and the misspelling is what to mend.
        error = min(errors.errors(), key=lambda one: one["type"] == "missing")
    steps = [step for step in error["loc"] if isinstance(step, str) and step != "[key]"]
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "should")
    if error["type"] == "extra_forbidden":
        message = _unknown_key(steps[-1])
    elif error["type"] in {"missing", "too_short"}:
        message = "is needed"
    elif error["type"] in {"model_type", "dict_type"}:
        message = f"should be a section, headed [{'.'.join(steps)}]"
    raise UsageError(": ".join(filter(None, [str(path), ".".join(steps), message])))


def _unknown_key(key: str) -> str:
    homes: dict[str, type[Section]] = {
        "at the top": Settings,
        "under [crawl]": CrawlSettings,
        "under [markets.NAME]": MarketSettings,
        "under [sites.NAME]": SiteSettings,
    }
    known = {name: home for home, section in homes.items() for name in section.model_fields}
    known = dict.fromkeys(RECORD_FIELDS, "under [sites.NAME.fields]") | known
    if key in known:
        return f"this key belongs {known[key]}"
    return f"unknown key{_near(key, known)}"


def _near(word: str, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(word, known, n=1)
    return f"; did you mean {near[0]}?" if near else ""
