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
