#compdef git-loop -P git-loop-*
#description keep requirements proved
# zsh's completion of git finds this as _git-loop-<command>, with that command as the first word.

local name=${${words[1]:t}#git-}
local -a offers
offers=(${(f)"$(git-loop complete -- ${${name#loop}#-} "${(@)words[2,CURRENT]}" 2>/dev/null)"})
compadd -a offers || _files
