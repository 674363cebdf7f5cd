; Installs for the present user alone, which needs no administrator. scripts/windows defines VERSION, BUILD and OUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
!include MUI2.nsh
!include FileFunc.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Spinlab"
!define CLASSES "Software\Classes"
!define LESSON "Spinlab.Lesson"

Name Spinlab
OutFile "${OUT}"
BrandingText "Spinlab ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Spinlab"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${BUILD}/icons/spinlab.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\spinlab.exe"
!define MUI_FINISHPAGE_SHOWREADME "$INSTDIR\README.txt"
!define MUI_FINISHPAGE_SHOWREADME_TEXT "$(terms)"
!define MUI_FINISHPAGE_SHOWREADME_NOTCHECKED
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

LangString lesson ${LANG_ENGLISH} "Spinlab lesson"
LangString lesson ${LANG_GERMAN} "Spinlab-Lektion"
LangString terms ${LANG_ENGLISH} "Show the terms for passing it on"
LangString terms ${LANG_GERMAN} "Bedingungen für die Weitergabe zeigen"
LangString running ${LANG_ENGLISH} "Spinlab is running. Please close it first."
LangString running ${LANG_GERMAN} "Spinlab läuft noch. Bitte schließen Sie es zuerst."
LangString edited ${LANG_ENGLISH} "edited"
LangString edited ${LANG_GERMAN} "bearbeitet"
LangString held ${LANG_ENGLISH} "You have edited $R0$R1, and another program has it open. Please close it first."
LangString held ${LANG_GERMAN} "Sie haben $R0$R1 bearbeitet, und ein anderes Programm hat die Datei geöffnet. Bitte schließen Sie sie zuerst."
LangString too_old ${LANG_ENGLISH} "Spinlab needs Windows 10 (version 1903 or later) or Windows 11."
LangString too_old ${LANG_GERMAN} "Spinlab braucht Windows 10 (ab Version 1903) oder Windows 11."

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\spinlab.exe"
        ClearErrors
        FileOpen $0 "$INSTDIR\spinlab.exe" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(running)" /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

; Gives the file $R0$R1 a name that no installer uses, if it has been written since the installation. Installed files
; carry the time of their build, but the uninstaller that of the installation.
!macro DefineRenameIfEdited prefix
    Function ${prefix}RenameIfEdited
        ${IfNot} ${FileExists} "$R0$R1"
            Return
        ${EndIf}
        GetFileTime "$R0$R1" $1 $2
        GetFileTime "$INSTDIR\spinlab-uninstall.exe" $3 $4
        ${If} $1 U< $3
            Return
        ${ElseIf} $1 = $3
        ${AndIf} $2 U<= $4
            Return
        ${EndIf}
        StrCpy $5 "$R0 ($(edited))$R1"
        StrCpy $6 1
        ${DoWhile} ${FileExists} $5
            IntOp $6 $6 + 1
            StrCpy $5 "$R0 ($(edited) $6)$R1"
        ${Loop}
        ClearErrors
        Rename "$R0$R1" $5
        ${If} ${Errors}
            MessageBox MB_ICONSTOP "$(held)" /SD IDOK
            Abort
        ${EndIf}
    FunctionEnd
!macroend
!insertmacro DefineRenameIfEdited ""
!insertmacro DefineRenameIfEdited un.

!macro KeepIfEdited stem ending
    StrCpy $R0 "$INSTDIR\${stem}"
    StrCpy $R1 "${ending}"
    !ifdef __UNINSTALL__
        Call un.RenameIfEdited
    !else
        Call RenameIfEdited
    !endif
!macroend

!macro TellExplorerOfFileTypes
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

; Older versions cannot give a program its arguments as UTF-8.
Function .onInit
    ${IfNot} ${AtLeastBuild} 18362
        MessageBox MB_ICONSTOP "$(too_old)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro WaitUntilClosed
    ; The uninstaller of an earlier version may not look for edits.
    !include "${BUILD}/editable.nsh"
    ; An earlier version may have had other files.
    ${If} ${FileExists} "$INSTDIR\spinlab-uninstall.exe"
        ExecWait '"$INSTDIR\spinlab-uninstall.exe" /S _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${BUILD}/Spinlab/*"
    WriteUninstaller "$INSTDIR\spinlab-uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Spinlab.lnk" "$INSTDIR\spinlab.exe"

    WriteRegStr HKCU "${CLASSES}\.spinlab" "" "${LESSON}"
    WriteRegStr HKCU "${CLASSES}\${LESSON}" "" "$(lesson)"
    WriteRegStr HKCU "${CLASSES}\${LESSON}\DefaultIcon" "" "$INSTDIR\spinlab.exe,0"
    WriteRegStr HKCU "${CLASSES}\${LESSON}\shell\open\command" "" '"$INSTDIR\spinlab.exe" "%1"'
    !insertmacro TellExplorerOfFileTypes

    WriteRegStr HKCU "${LISTING}" DisplayName Spinlab
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\spinlab.exe,0"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\spinlab-uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\spinlab-uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
    ${GetSize} "$INSTDIR" /S=0K $0 $1 $2
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize $0
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed
    !include "${BUILD}/editable.nsh"
    !include "${BUILD}/uninstall.nsh"
    Delete "$INSTDIR\spinlab-uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Spinlab.lnk"

    ; Another program may have taken the file type over.
    ReadRegStr $0 HKCU "${CLASSES}\.spinlab" ""
    ${If} $0 == "${LESSON}"
        DeleteRegKey HKCU "${CLASSES}\.spinlab"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${LESSON}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorerOfFileTypes
SectionEnd
