// For words that no headline, lead, trigger or argument holds.
MATCH (p:Passage)
WHERE p.words CONTAINS $first AND p.words CONTAINS $last AND p.words CONTAINS $other AND p.words =~ $pattern
  AND p.published >= $since AND p.published <= $until
RETURN collect(p.id), collect(p.published)
