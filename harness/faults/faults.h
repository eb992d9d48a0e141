/* The environment through which the driver tells a fault library what to inject. */
#ifndef H5CLINIC_FAULTS_FAULTS_H
#define H5CLINIC_FAULTS_FAULTS_H

/* Only files inside this folder are affected. An absolute, canonical path. */
#define FAULT_FOLDER_VARIABLE "H5CLINIC_FAULT_FOLDER"

/* The number, counted from 1, of the write that is replaced by SIGKILL. */
#define FAULT_KILL_VARIABLE "H5CLINIC_KILL_AT_WRITE"

/* The file that receives one line when a fault is injected. */
#define FAULT_LOG_VARIABLE "H5CLINIC_FAULT_LOG"

#endif
