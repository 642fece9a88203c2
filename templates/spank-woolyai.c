/* A SPANK plugin that gives a job WoolyAI's variables, and srun and sbatch the flag --wooly.
 *
 * It decides nothing itself. It runs the script that its line in plugstack.conf names, and does what that prints, as
 * Slurm does for a TaskProlog. Build it against the headers of the Slurm that is to load it:
 *
 *     cc -shared -fPIC -o woolyai.so spank-woolyai.c
 */
#define _GNU_SOURCE
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <slurm/spank.h>

SPANK_PLUGIN(woolyai, 1)

static int flagged;

static int note_flag(int value, const char *argument, int remote) {
    (void)value, (void)argument, (void)remote;
    flagged = 1;
    return 0;
}

int slurm_spank_init(spank_t spank, int count, char **arguments) {
    (void)count, (void)arguments;
    static struct spank_option flag = {"wooly", NULL, "Run CUDA programs through WoolyAI, as USE_WOOLY=1 does.", 0, 0, note_flag};
    /* slurmd and the job's prolog load the plugin too, and take no options. */
    spank_option_register(spank, &flag);
    return 0;
}

/* Slurm ignores what an optional plugin returns. This is the task's own process, so it can end itself. */
static _Noreturn void fail(const char *what) {
    dprintf(STDOUT_FILENO, "wooly: the SPANK plugin cannot %s. Tell your administrator.\n", what);
    _exit(1);
}

static void obey(spank_t spank, char *line) {
    line[strcspn(line, "\n")] = '\0';
    char *value = strchr(line, '=');
    if (strncmp(line, "print ", 6) == 0) {
        dprintf(STDOUT_FILENO, "%s\n", line + 6);
    } else if (strncmp(line, "unset ", 6) == 0) {
        spank_unsetenv(spank, line + 6);
    } else if (strncmp(line, "export ", 7) == 0 && value) {
        *value++ = '\0';
        if (spank_setenv(spank, line + 7, value, 1) != ESPANK_SUCCESS) fail("set a variable");
    }
}

/* Runs as the job's user, just before each task. */
int slurm_spank_task_init(spank_t spank, int count, char **arguments) {
    char opt_in[2], **environment;
    if (flagged) spank_setenv(spank, "USE_WOOLY", "1", 1);
    spank_err_t found = spank_getenv(spank, "USE_WOOLY", opt_in, sizeof opt_in);
    if (found != ESPANK_NOSPACE && (found != ESPANK_SUCCESS || strcmp(opt_in, "0") == 0)) return 0;

    int ends[2];
    if (count < 1 || access(arguments[0], R_OK) != 0) fail("read its script");
    if (spank_get_item(spank, S_JOB_ENV, &environment) != ESPANK_SUCCESS || pipe(ends) != 0) fail("start its script");
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        close(ends[0]);
        execle("/bin/sh", "sh", arguments[0], (char *)NULL, environment);
        _exit(127);
    }
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    if (child < 0 || !output) fail("start its script");

    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, output) >= 0;) obey(spank, line);
    free(line);
    fclose(output);
    int status;
    while (waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) fail("wait for its script");
    }
    if (status != 0) _exit(1);
    return 0;
}
