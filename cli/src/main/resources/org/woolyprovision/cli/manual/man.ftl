<#function roff text>
<#return "\\&" + text?replace("\\", "\\e")?replace("-", "\\-")?replace("'", "\\(aq")>
</#function>
<#assign isProgram = command.name == program.name>
<#assign title = isProgram?then(program.name, program.name + "-" + command.name)>
.TH "${title?upper_case}" 1 "" "${program.name} ${version}" "User Commands"
.nh
.ad l
.SH NAME
${title} \- ${command.about?remove_ending(".")?uncap_first}
.SH SYNOPSIS
.nf
<#list command.usage as line>
${roff(line)}
</#list>
.fi
.SH DESCRIPTION
${roff(command.about)}
<#if isProgram>
.SH COMMANDS
<#list commands as each>
.TP
.BR ${program.name}\-${each.name} (1)
${roff(each.about)}
</#list>
<#else>
<#list command.notes as note>
${roff(note)}
</#list>
</#if>
.SH OPTIONS
<#list command.arguments as argument>
.TP
\fB${roff(argument.spelling())}\fR
${roff(argument.about)}
</#list>
.SH EXIT STATUS
<#list program.notes as note>
${roff(note)}
.br
</#list>
<#if isProgram>
.SH ENVIRONMENT
.TP
.B WOOLY_PROVISION_JAVA_OPTIONS
More options for Java, such as \-Xmx4g.
.TP
.B NO_COLOR
Turns colour off.
.SH FILES
.TP
.I wooly\-provision.toml
Defaults for the flags, in the current folder or beside the playbook.
.TP
.I /var/lib/wooly\-provision
On each host, the journal of what was changed.
</#if>
.SH SEE ALSO
<#if !isProgram>
.BR wooly\-provision (1),
</#if>
.I /usr/share/doc/wooly\-provision/README.md
or the same under the unpacked archive's
.I share
