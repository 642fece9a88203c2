<#function words command>
<#local names = []><#list command.arguments as argument><#local names += argument.names></#list>
<#return names?join(" ")>
</#function>
# Completion for ${program.name}. Where it offers nothing, bash offers files.
_wooly_provision() {
    local current=<#noparse>${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}</#noparse> word command=
    local flags='${words(program)}' choices='${commands?map(each -> each.name)?join(" ")}'
    for word in <#noparse>"${COMP_WORDS[@]:1:COMP_CWORD-1}"</#noparse>; do
        if [[ -z $command && " $choices " == *" $word "* ]]; then
            command=$word
            choices=
        fi
    done
    case $command in
<#list commands as command>
        ${command.name}) flags='${words(command)}' ;;
</#list>
    esac
    case $previous in
<#list program.arguments?filter(argument -> argument.choices?has_content) as flag>
        ${flag.names?join(" | ")}) choices='${flag.choices?join(" ")}' ;;
</#list>
<#list commands as command>
<#list command.arguments?filter(argument -> argument.choices?has_content && !argument.names?has_content) as action>
        ${command.name}) choices='${action.choices?join(" ")}' ;;
</#list>
</#list>
    esac
    if [[ $current == -* ]]; then
        choices=$flags
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _wooly_provision ${program.name}
