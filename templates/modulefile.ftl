[#ftl]
#%Module1.0
# WoolyAI for Lmod and Environment Modules. Written by wooly-provision; change its variables, not this file.
# The script decides what a job gets, as it does for the task prolog and the SPANK plugin.

module-whatis "Runs this job's CUDA programs through WoolyAI"

proc ModulesHelp {} {
    puts stderr "Load this inside a job that has --gres=[=wooly_gres_name]:MIB."
}

if {[module-info mode load]} {
    set failed [catch {exec env USE_WOOLY=1 /bin/sh [=wooly_job_script] 2>@1} output]
    foreach line [split $output "\n"] {
        if {[regexp {^print (.*)} $line -> text]} {
            puts stderr $text
        } elseif {[regexp {^unset (\w+)$} $line -> name]} {
            unsetenv $name
        } elseif {[regexp {^export (\w+)=(.*)} $line -> name value]} {
            setenv $name $value
        }
    }
    if {$failed} {
        # Lmod takes "break" for success.
        error "This job does not run through WoolyAI."
    }
} elseif {[module-info mode remove] || [module-info mode unload]} {
    # Here each of these does its opposite.
    prepend-path LD_PRELOAD [=wooly_client_dir]/[=wooly_client_preload]
    foreach name {WOOLYAI_RESERVED_VRAM_MIB WOOLYAI_CLIENT_CONFIG LIB_WOOLY_PATH} {
        setenv $name ""
    }
[#if wooly_on.apptainer]
    foreach prefix {APPTAINER SINGULARITY} {
        append-path -d , ${prefix}_BIND [=wooly_client_dir],[=wooly_client_config]
        foreach name {WOOLYAI_RESERVED_VRAM_MIB WOOLYAI_CLIENT_CONFIG LIB_WOOLY_PATH LD_PRELOAD} {
            setenv ${prefix}ENV_$name ""
        }
    }
[/#if]
}
