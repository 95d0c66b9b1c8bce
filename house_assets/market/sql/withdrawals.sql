-- One row per day on which the portal said that a listing is gone, or first showed its deal.
select day, portal, listing_id
from rejected_records
where market = $market and reason = 'withdrawn'
union
select day, portal, listing_id
from sales
where market = $market and has_portal_id
