# Every command and flag

<!-- Written by scripts/reference, from the commands' code. -->

`wooly-provision COMMAND --help` and `man wooly-provision-COMMAND` show the same. [Commands](commands.md) has the exit codes,
the settings and the JSON. Every command takes these, before or after its name:

<@table program.arguments />

## Shared flags

Each command says which of these it takes.

<@table shared />
<#list commands as command>

## ${command.name}

${command.about}<#list command.notes as note> ${note}</#list>

```
${command.usage?join("\n")}
```
<#assign names = shared?map(flag -> flag.spelling() + flag.about)>
<#assign flags = command.arguments?filter(argument -> !argument.everywhere)>
<#assign own = flags?filter(argument -> !names?seq_contains(argument.spelling() + argument.about))>
<#if own?has_content>

<@table own />
</#if>
<#list flags?filter(argument -> names?seq_contains(argument.spelling() + argument.about))>

[Shared](#shared-flags): <#items as flag>`${flag.names[0]}`<#sep> </#items>
</#list>
</#list>
<#macro table arguments>
| Argument | Meaning |
| --- | --- |
<#list arguments as argument>
| `${argument.spelling()?replace("|", "\\|")}` | ${argument.about?replace("|", "\\|")} |
</#list>
</#macro>
