-- One row per day on which the portal said that a listing is gone.
select distinct day, portal, listing_id
from rejected_records
where market = $market and reason = 'withdrawn'
