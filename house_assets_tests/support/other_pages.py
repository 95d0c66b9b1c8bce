"""Invented search pages in Anjuke's and Fang's layouts, and of Lianjia's closed deals."""


def _pager(name, count):
    return f'<div class="{name}">' + "".join(f"<a>{n + 1}</a>" for n in range(count)) + "</div>"


def anjuke(numbers, page_count=1, after=""):
    cards = "".join(
        f"""<div class="property"><a href="https://yc.anjuke.com/prop/view/S90000{n:03}?spread=1">
        <div class="property-content"><h3 class="property-content-title-name">好房{n}</h3>
        <p class="property-content-info-text"><span>3</span> <span>室</span> 2 厅 1 卫</p>
        <p class="property-content-info-text">{80 + n}.5㎡</p>
        <p class="property-content-info-text">中层(共18层)</p>
        <p class="property-content-info-comm-name">青禾花园</p>
        <p class="property-content-info-comm-address"><span>东岭</span><span>河桥</span></p>
        <span class="property-extra-text">某经纪</span>
        <p class="property-price-total"><span>{160 + n}</span> <span>万</span></p>
        </div></a></div>"""
        for n in numbers
    )
    return f"<html><section>{cards}</section>{after}{_pager('pagination', page_count)}</html>"


def older_anjuke(numbers):
    cards = "".join(
        f"""<li class="list-item"><div class="house-title">
        <a href="https://yc.anjuke.com/prop/view/S90000{n:03}">好房{n}</a></div>
        <div class="details-item"><span>3室2厅</span><span>{80 + n}.5m²</span>
        <span>中层(共18层)</span><span class="brokername">某经纪</span></div>
        <span class="comm-address">青禾花园&nbsp;&nbsp;东岭-河桥-长堤路</span>
        <span class="price-det"><strong>{160 + n}</strong>万</span></li>"""
        for n in numbers
    )
    return f"<html><ul>{cards}</ul></html>"


def fang(numbers, page_count=1):
    cards = "".join(
        f"""<dl><dd><h4><a href="https://yc.esf.fang.com/chushou/3_90000{n:03}.htm">
        <span class="tit_shop">好房{n}</span></a></h4>
        <p class="tel_shop">3室2厅 <i>|</i> {80 + n}.5㎡ <i>|</i> 中层（共18层） <i>|</i> 某经纪</p>
        <p class="add_shop"><a title="青禾花园">青禾…</a><span>河桥-长堤路</span></p></dd>
        <dd class="price_right"><span><b>{160 + n}</b>万</span></dd></dl>"""
        for n in numbers
    )
    return f'<html><div class="shop_list">{cards}</div>{_pager("page_al", page_count)}</html>'


def deals(prices, total):
    cards = "".join(
        f"""<li><div class="title">
        <a href="/chengjiao/1099000{n:05}.html">青禾花园 3室2厅 90平米</a></div>
        <div class="houseInfo">南 北 | 精装</div><div class="dealDate">{date}</div>
        <div class="totalPrice"><span class="number">{price}</span>万</div>
        <span class="dealCycleTxt"><span>挂牌200万</span><span>成交周期41天</span></span></li>"""
        for n, (price, date) in prices.items()
    )
    heading = f'<div class="total">共找到<span> {total} </span>套成交房源</div>'
    return f'<html>{heading}<ul class="listContent">{cards}</ul></html>'
