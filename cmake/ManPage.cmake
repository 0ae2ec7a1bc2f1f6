# Makes a program's man page out of its --help, and that of each of its commands, so the two cannot differ.
#   cmake -DPROGRAM=<file> -DVERSION=<number> -DPAGE=<file> -P ManPage.cmake
cmake_minimum_required(VERSION 3.25)
cmake_path(GET PROGRAM STEM name)

# Sets `about`, `usage` and `lists`, all as roff.
function(read_help)
    execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "${PROGRAM}" ${name} help "${help}")
    string(REPLACE "\\" "\\e" help "${help}")
    string(REGEX REPLACE " +\n" "\n" help "\n${help}\n")
    string(REGEX REPLACE "\n          --" "\n  --" help "${help}") # from 2.5, CLI11 sets long names in a column
    string(REGEX REPLACE "(\n  -[a-z],) *" "\\1 " help "${help}")
    string(REGEX REPLACE "\n   +" "  " help "${help}")
    string(REPLACE "-" "\\-" help "${help}")

    string(REGEX MATCH "\n[A-Z][A-Za-z ]+:\n.*" lists "${help}")
    string(REPLACE "${lists}" "\n" head "${help}")
    string(REGEX MATCH "\n(Usage: )?(neurarium[^\n]*)" usage_line "${head}")
    set(usage "${CMAKE_MATCH_2}" PARENT_SCOPE)
    string(REPLACE "${usage_line}" "" about "${head}")
    string(STRIP "${about}" about)
    set(about "${about}" PARENT_SCOPE)

    string(REGEX REPLACE "^\n(Options|OPTIONS):" "" lists "${lists}") # the section is called that already
    string(REGEX REPLACE "\n([A-Z][A-Za-z ]+):\n" "\n.PP\n.I \\1\n" lists "${lists}")
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*) *" "\n.TP\n\\\\fB\\1\\\\fR\n\\\\&" lists "${lists}")
    string(REGEX REPLACE "  +" " " lists "${lists}")
    string(REGEX REPLACE "\n\n+" "\n" lists "${lists}")
    set(lists "${lists}" PARENT_SCOPE)
endfunction()

read_help()
string(TOUPPER ${name} title)
string(REPLACE "-" "\\-" spelt ${name})
string(TIMESTAMP today %Y-%m-%d UTC)
set(page ".TH ${title} 1 ${today} \"Neurarium ${VERSION}\"\n.nh\n.ad l\n.SH NAME\n${spelt} \\- ${about}\n")
string(APPEND page ".SH SYNOPSIS\n${usage}\n.SH OPTIONS${lists}")

string(REGEX MATCH "\n\\.I (Subcommands|SUBCOMMANDS)\n.*" listed "${lists}")
string(REPLACE "\\-" "-" listed "${listed}")
string(REGEX MATCHALL "fB[a-z-]+" commands "${listed}")
list(TRANSFORM commands REPLACE "^fB" "")
foreach(command IN LISTS commands)
    read_help(${command})
    string(TOUPPER ${command} title)
    string(APPEND page ".SH ${title}\n${about}\n.PP\n\\fB${usage}\\fR${lists}")
endforeach()

set(others neurarium "neurarium\\-cli")
list(REMOVE_ITEM others ${spelt})
string(APPEND page ".SH EXIT STATUS\n0 when done, 1 when the work failed, and 2 for wrong usage.\n"
    ".SH SEE ALSO\n.BR ${others} (1),\nand the manual, which is in the window's Help menu and in\n"
    ".IR share/doc/neurarium .\n")
file(WRITE ${PAGE} "${page}")
