-- Who has ordered tea?
SELECT name, total(price * 2)
  FROM customers JOIN orders ON id = customer
 WHERE item = 'tea' LIMIT 10
