// Neo4j only: end the transaction marked with $token, if it waits for a lock.
SHOW TRANSACTIONS YIELD transactionId AS id, metaData, status
WHERE metaData.tkg = $token AND status STARTS WITH 'Blocked'
TERMINATE TRANSACTIONS id YIELD message
RETURN message
