# Written by wooly-provision; change its variables, not this file.
# The first two lines make loading it again replace the table, in one step.
table inet ${wooly_firewall_table}
delete table inet ${wooly_firewall_table}
table inet ${wooly_firewall_table} {
    chain input {
        type filter hook input priority -1; policy accept;
        tcp dport ${wooly_port} iifname "lo" accept
<#list wooly_firewall_allow?is_sequence?then(wooly_firewall_allow, wooly_firewall_allow?split(",")) as network>
        tcp dport ${wooly_port} ${network?contains(":")?then("ip6", "ip")} saddr ${network?trim} accept
</#list>
        tcp dport ${wooly_port} drop
    }
}
