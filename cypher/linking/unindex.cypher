// Take $document out of the index.
MATCH (d:Document {id: $document})<-[r:OCCURS_IN]-(:Term)
DELETE r
