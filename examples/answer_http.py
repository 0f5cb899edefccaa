"""Answers a question from `tkg serve`: python examples/answer_http.py 青岚县地震之前发生了什么 [URL]"""

import os
import sys

import httpx


def answer(question: str, url: str = "http://127.0.0.1:8000") -> str:
    headers = {"Authorization": f"Bearer {token}"} if (token := os.environ.get("TKG_TOKEN")) else {}
    response = httpx.get(f"{url}/ask", params={"q": question, "limit": 10}, headers=headers, timeout=60)
    found = response.json()
    if response.is_error:
        return found["detail"]
    lines = [found["note"]] if found["note"] else []
    for row in found["items"]:
        dates = f"{(row['earliest'] or '?')[:10]} ~ {(row['latest'] or '?')[:10]}{' (planned)' * row['planned']}"
        lines.append(f"{dates}  {row['text']}: {row['sentence']} [{row['document']}]")
    return "\n".join(lines) or "The news tells of nothing."


if __name__ == "__main__":
    print(answer(*sys.argv[1:]))
