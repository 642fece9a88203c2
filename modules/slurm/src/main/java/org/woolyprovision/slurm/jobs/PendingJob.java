package org.woolyprovision.slurm.jobs;

/** @param id as {@code scancel} takes it; one such as {@code 9_[1-3]} stands for all waiting tasks of an array */
record PendingJob(String id, String user, Request request) {}
