-- One row per day observed. It is full if every source was.
select day, bool_and(is_full) as is_full
from crawls
where market = $market
group by day
