#!/bin/sh
# Runs its arguments after filling in $NAME, ${NAME} and a leading ~ or ~user. What is unknown stays as written,
# and nothing is evaluated. The variables have a prefix so as not to overwrite the command's environment.
for provision_rest do
    shift
    provision_word=
    while [ "${provision_rest#*\$}" != "$provision_rest" ]; do
        provision_word=$provision_word${provision_rest%%\$*}
        provision_rest=${provision_rest#*\$}
        case $provision_rest in
            \{*\}*)
                provision_name=${provision_rest#\{}
                provision_name=${provision_name%%\}*}
                provision_token="{$provision_name}"
                ;;
            *)
                provision_name=${provision_rest%%[!A-Za-z0-9_]*}
                provision_token=$provision_name
                ;;
        esac
        if provision_value=$(printenv -- "$provision_name" && echo .); then
            provision_word=$provision_word${provision_value%??}
            provision_rest=${provision_rest#"$provision_token"}
        else
            provision_word=$provision_word\$
        fi
    done
    provision_word=$provision_word$provision_rest
    provision_token=${provision_word%%/*}
    case $provision_token in
        \~) provision_value=${HOME:-} ;;
        \~*) provision_value=$(getent passwd -- "${provision_token#?}" | cut -d: -f6) ;;
        *) provision_value= ;;
    esac
    if [ -n "$provision_value" ]; then
        provision_word=$provision_value${provision_word#"$provision_token"}
    fi
    set -- "$@" "$provision_word"
done
exec "$@"
