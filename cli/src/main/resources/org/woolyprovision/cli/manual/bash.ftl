<#function words command>
<#local names = []><#list command.arguments as argument><#local names += argument.names></#list>
<#return names?join(" ")>
</#function>
<#function actions command>
<#local found = command.arguments?filter(argument -> !argument.names?has_content)>
<#return found?map(argument -> argument.choices?join(" "))?join(" ")?trim>
</#function>
# Completion for ${program.name}. Where it offers nothing, bash offers files.
_wooly_provision() {
    local current=<#noparse>${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}</#noparse> word command=
    local flags='${words(program)}' choices='${commands?map(each -> each.name)?join(" ")}'
    # bash makes three words of --flag=value.
    if [[ $current == = ]]; then
        current=
    elif [[ $previous == = ]]; then
        previous=<#noparse>${COMP_WORDS[COMP_CWORD - 2]}</#noparse>
    fi
    for word in <#noparse>"${COMP_WORDS[@]:1:COMP_CWORD-1}"</#noparse>; do
        [[ " $choices " == *" $word "* ]] || continue
        choices=
        [[ -z $command ]] || continue
        command=$word
        case $command in
<#list commands as command>
            ${command.name}) flags='${words(command)}' choices='${actions(command)}' ;;
</#list>
        esac
    done
    case $command/$previous in
<#list program.arguments?filter(argument -> argument.choices?has_content) as flag>
        ${flag.names?map(name -> "*/" + name)?join(" | ")}) choices='${flag.choices?join(" ")}' ;;
</#list>
<#list commands as command>
<#list command.arguments?filter(argument -> argument.names?has_content && argument.value?has_content && !argument.everywhere) as flag>
<#if flag.choices?has_content || actions(command)?has_content>
        ${flag.names?map(name -> command.name + "/" + name)?join(" | ")}) choices='${flag.choices?join(" ")}' ;;
</#if>
</#list>
</#list>
    esac
    if [[ $current == -* ]]; then
        choices=$flags
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}
complete -o default -F _wooly_provision ${program.name}
