package org.woolyprovision.engine.playbook;

/** One entry of a task list. An import is replaced by its steps at load, and a role by a block of its own. */
public sealed interface Step permits Task, Block, Include, Meta {}
