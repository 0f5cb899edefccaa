// Documents counted by model and state.
MATCH (d:Document)
RETURN d.model AS model, d.resolved AS resolved, d.proven AS proven, count(*) AS documents,
  count(d.corrections) AS corrected, min(d.published) AS first, max(d.published) AS last
