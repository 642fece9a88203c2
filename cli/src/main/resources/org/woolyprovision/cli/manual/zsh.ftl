#compdef ${program.name}
<#function quoted text><#return "'" + text?replace("'", "'\\''") + "'"></#function>
<#function action argument>
<#if argument.choices?has_content><#return "(" + argument.choices?join(" ") + ")"></#if>
<#return argument.value?matches("FILE|DIR|SOURCE|PLAYBOOK|LABEL@SOURCE")?then("_files", " ")>
</#function>
<#macro flags command>
<#list command.arguments as argument>
<#assign value = argument.value?has_content?then(":" + argument.value?replace(":", "\\:") + ":" + action(argument), "")>
<#list argument.names as name>
<#assign joint = value?has_content?then(name?starts_with("--")?then("=", "+"), "")>
            ${quoted("*" + name + joint + "[" + argument.about?replace("]", "\\]") + "]" + value)} \
<#else>
            ${quoted(argument.choices?has_content?then("1", "*") + value)} \
</#list>
</#list>
</#macro>

local context state state_descr line
local -A opt_args
local -a commands=(
<#list commands as command>
    ${quoted(command.name + ":" + command.about)}
</#list>
)

_arguments -s \
<@flags program />
            '1:COMMAND:{_describe COMMAND commands}' '*::ARGUMENT:->arguments' && return
[[ $state == arguments ]] || return

case $words[1] in
<#list commands as command>
    ${command.name})
        _arguments -s \
<@flags command />
            && return
        ;;
</#list>
esac
