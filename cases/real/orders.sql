-- The parser, the planner, B-trees, a trigger, a window function and JSON.
CREATE TABLE orders(id INTEGER PRIMARY KEY, customer TEXT, amount REAL);
CREATE INDEX by_customer ON orders(customer);
CREATE TABLE audit(note TEXT);
CREATE TRIGGER large AFTER UPDATE ON orders WHEN new.amount > 20
  BEGIN INSERT INTO audit VALUES (printf('%d: %.2f', new.id, new.amount)); END;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 12)
  INSERT INTO orders SELECT i, 'c' || (i % 3), i * 1.5 FROM n;
UPDATE orders SET amount = amount * 2 WHERE customer LIKE 'c1%';
SELECT customer, sum(amount), rank() OVER (ORDER BY sum(amount)) FROM orders GROUP BY customer;
SELECT json_group_array(note) FROM audit;
