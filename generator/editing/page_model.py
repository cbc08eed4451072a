"""The base of every value that the page sends."""

from pydantic import BaseModel, ConfigDict


class PageModel(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
