"""How sources are read."""

from dataclasses import dataclass

from tkg.errors import InputError, UsageError
from tkg.sources.dates import DEFAULT_ZONE, parse_published, zone_named
from tkg.sources.decoding import codec_named

FORMATS = ("jsonl", "json", "csv", "tsv", "xlsx", "feed", "opml", "html", "text")


@dataclass(frozen=True, slots=True, kw_only=True)
class SourceOptions:
    zone: str = DEFAULT_ZONE
    """The zone of dates that name none, and the one that all dates are converted to."""
    published: str | None = None
    """The publication date of items that carry none."""
    encoding: str | None = None
    format: str | None = None
    """One of `FORMATS`; None goes by each source's content and name."""
    text_column: str | None = None
    title_column: str | None = None
    published_column: str | None = None
    id_column: str | None = None
    url_column: str | None = None
    publisher_column: str | None = None
    full_text: bool = False
    """Follow the link of a feed item that holds only a summary."""
    allow_private: bool = False
    """Follow addresses found inside a source to local files and private networks."""
    given_events: bool = False
    """Take trigger spans from each record's `events`."""
    timeout: float = 30
    """Seconds of silence after which a request is given up."""

    def __post_init__(self) -> None:
        zone_named(self.zone)
        if self.format not in (None, *FORMATS):
            raise UsageError(f"unknown input format {self.format!r}; the formats are {', '.join(FORMATS)}")
        for name, value in (("encoding", self.encoding or ""), *((f"{f}_column", n) for f, n in self.columns)):
            if not isinstance(value, str):
                raise UsageError(f"{name} must be a name, not {value!r}")
        if not (isinstance(self.timeout, int | float) and 0 < self.timeout <= 86_400):
            raise UsageError("the time-out must be more than 0 seconds and at most a day")
        try:
            if self.encoding is not None:
                codec_named(self.encoding)
            if self.published is not None:
                object.__setattr__(self, "published", parse_published(self.published, self.zone))
        except InputError as error:
            raise UsageError(str(error)) from None

    @property
    def columns(self) -> tuple[tuple[str, str], ...]:
        """Each field whose column the user named, with that name."""
        named = {
            "text": self.text_column,
            "title": self.title_column,
            "published": self.published_column,
            "id": self.id_column,
            "url": self.url_column,
            "publisher": self.publisher_column,
        }
        return tuple((field, name) for field, name in named.items() if name)
