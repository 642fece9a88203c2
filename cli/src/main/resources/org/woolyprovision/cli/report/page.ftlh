<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${styleDigest}'; script-src '${scriptDigest}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.name}: ${page.headline}</title>
<style>${style?no_esc}</style>
</head>
<body>
<header class="${page.tone}">
<p class="quiet">Drift report for <b>${page.name}</b></p>
<h1>${page.headline}</h1>
<p class="quiet">Ended ${page.finished}, after ${page.duration}<#if page.playbook?has_content> · <code>${page.playbook}</code></#if></p>
</header>
<#list page.problems as problem>
<pre class="problem critical">${problem}</pre>
</#list>
<#if page.rows?has_content>
<section>
<div class="bar">
<h2>Hosts</h2>
<p class="quiet"><#list page.states as state><b>${state.count}</b> ${state.label}<#sep> · </#list></p>
<#if page.tiles?size gt 24>
<input id="find" type="search" placeholder="Find a host" aria-label="Find a host" hidden>
</#if>
</div>
<#if page.tiles?size gt 24>
<nav id="tiles" aria-label="Every host">
<#list page.tiles as tile>
<a class="${tile.tone}" href="#row-${tile.row}" title="${tile.host}" tabindex="-1"></a>
</#list>
</nav>
<p class="key quiet"><#list page.tones as tone><span class="${tone}">${tone?replace("down", "down or not checked")}</span></#list></p>
</#if>
<div class="frame">
<table id="grid">
<thead><tr><th scope="col">Hosts</th><th scope="col">State</th><#list page.areas as area><th scope="col">${area}</th></#list></tr></thead>
<tbody>
<#list page.rows as row>
<tr id="row-${row?index}"><th scope="row" class="${row.tone}"><code><#list row.hosts?split(",") as part>${part}<#sep>,<wbr></#list></code><#if row.count gt 1> <span class="quiet">${row.count}&nbsp;hosts</span></#if></th><#rt>
<td class="state">${row.state}<#if row.note?has_content><div class="quiet">${row.note}</div></#if></td><#t>
<#list row.cells as cell>
<#if cell.opens>
<td><a id="${cell.id}" class="pill ${cell.tone}" href="#findings">${cell.label}<#if cell.more gt 0> +${cell.more}</#if></a></td><#t>
<#elseif cell.tone == "clean">
<td class="ok">ok</td><#t>
<#else>
<td class="none">–</td><#t>
</#if>
</#list>
</tr>
</#list>
</tbody>
</table>
</div>
<p id="nobody" class="quiet" hidden>No host has such a name.</p>
<p class="quiet note">Hosts that are alike share a row. A coloured cell opens into its findings. A dash is a role that did not run on the host.</p>
</section>
</#if>
<#list page.cards>
<section id="findings">
<h2>Findings</h2>
<#items as card>
<details class="card ${card.tone}">
<summary><span class="pill ${card.tone}">${card.severity}</span><span class="what"><code>${card.subject}</code> <span class="quiet">${card.cause}<#if card.silenced?has_content>, silenced until ${card.silenced}</#if></span></span><code class="where">${card.hosts}</code></summary>
<p class="quiet">${card.area} : ${card.task}</p>
<#list card.variants as variant>
<details class="variant" data-cells="${variant.cells}"<#if variant?index lt 2> open</#if>>
<summary><code>${variant.hosts}</code></summary>
<p class="said"><#if variant.subject != card.subject><code>${variant.subject}</code>: </#if>${variant.message}</p>
<p class="quiet"><#if variant.changed?has_content>changed ${variant.changed} · </#if><#if variant.written?has_content>written by a run ${variant.written} · </#if>id <code>${variant.id}</code></p>
<#list variant.details><ul><#items as detail><li class="said">${detail}</li></#items></ul></#list>
<#list variant.diff><pre class="diff"><#items as line><${line.element}>${line.text}</${line.element}></#items></pre></#list>
</details>
</#list>
<#if card.others?has_content><p class="quiet">It differs again on <code>${card.others}</code>. The JSON report has them all.</p></#if>
</details>
</#items>
<p class="quiet note">In a diff, <del>-</del> is what the host has, and <ins>+</ins> is what the playbook wants.</p>
</section>
</#list>
<#list page.silences>
<section>
<h2>Silences</h2>
<div class="frame">
<table>
<thead><tr><th scope="col">Finding</th><th scope="col">Hosts</th><th scope="col">Until</th><th scope="col">Reason</th></tr></thead>
<tbody>
<#items as silence>
<tr><td><code>${silence.finding}</code></td><td><code>${silence.hosts}</code></td><td>${silence.until}</td><td class="said">${silence.reason}</td></tr>
</#items>
</tbody>
</table>
</div>
</section>
</#list>
<script>${script?no_esc}</script>
</body>
</html>
